"""A stretch of network on loopback, which a test can break."""

import asyncio
import socket
import threading


class Line:
    """Carries connections to `port`, from its own."""

    def __init__(self, port):
        self.target, self.is_dead, self.ends = port, False, []
        self.loop = asyncio.new_event_loop()
        opening = asyncio.start_server(self._carry, "127.0.0.1")
        self.server = self.loop.run_until_complete(opening)
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def connect(self):
        return socket.create_connection(self.server.sockets[0].getsockname())

    def reset(self):
        for end in self.ends:
            self.loop.call_soon_threadsafe(end.transport.abort)

    def swallow(self):
        """From now on nothing gets through, and neither end is told."""
        self.is_dead = True

    async def _carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        self.ends += [writer, far_writer]
        await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))

    async def _pipe(self, reader, writer):
        try:
            while data := await reader.read(65536):
                if not self.is_dead:
                    writer.write(data)
        except ConnectionError:
            pass
        if not self.is_dead:
            writer.close()

    async def _close(self):
        self.server.close()
        for end in self.ends:
            end.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        asyncio.run_coroutine_threadsafe(self._close(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
