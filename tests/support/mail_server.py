"""A mail server on loopback that can refuse connections, or take them and say nothing."""

import email
import email.policy
import socketserver
import threading


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.was_called.set()
        self.server.may_speak.wait()
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(email.message_from_bytes(text, policy=email.policy.SMTP))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


class MailServer(socketserver.ThreadingTCPServer):
    """It refuses connections until `listen`, and is then silent until `may_speak` is set."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation, bind_and_activate=False)
        self.server_bind()
        self.url = f"smtp://127.0.0.1:{self.server_address[1]}"
        self.inbox = []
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
