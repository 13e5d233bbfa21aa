"""A mail server on loopback that can refuse connections, say nothing, or refuse a command."""

import email
import email.policy
import socketserver
import threading


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.was_called.set()
        self.server.may_speak.wait()
        self.reply("greeting", "220 ready")
        for line in self.rfile:
            command = line[:4].upper().decode()
            if command == "DATA":
                self.reply("go on", "354 go on")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                if command not in self.server.refusals:
                    mail = email.message_from_bytes(text, policy=email.policy.SMTP)
                    self.server.inbox.append(mail)
            self.reply(command, "221 bye" if command == "QUIT" else "250 ok")

    def reply(self, command, usual):
        self.wfile.write(f"{self.server.refusals.get(command, usual)}\r\n".encode())


class MailServer(socketserver.ThreadingTCPServer):
    """It refuses connections until `listen`, and is then silent until `may_speak` is set."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation, bind_and_activate=False)
        self.server_bind()
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.inbox = []
        #: Replies in place of the usual ones, such as `{"RCPT": "550 unknown"}`.
        self.refusals = {}
        self.was_called, self.may_speak = threading.Event(), threading.Event()
        self.is_listening = False

    def listen(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        self.is_listening = True

    def work(self):
        self.may_speak.set()
        self.listen()

    def __exit__(self, *exception):
        self.may_speak.set()
        if self.is_listening:
            self.shutdown()
        self.server_close()
