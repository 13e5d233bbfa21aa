"""A relay on loopback that behaves as a slow line, and counts what crosses it.

The browser's own throttling would pass over its service worker, and charge nothing for connecting.
"""

import asyncio
import re
import time
from contextlib import suppress
from threading import Thread

PACKET_BYTES = 1460
REQUEST = re.compile(rb"^(?:GET|POST) (\S+) HTTP/1\.1\r$", re.MULTILINE)


class SlowLink:
    def __init__(self, port, kbits, round_trip):
        self.port, self.round_trip = port, round_trip
        self.byte_rate = kbits * 1000 / 8
        self.requests, self.bytes_down = [], 0
        self._free_at = {"up": 0, "down": 0}

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self):
        self._server.close()
        relays = asyncio.all_tasks() - {asyncio.current_task()}
        for relay in relays:
            relay.cancel()
        await asyncio.gather(*relays, return_exceptions=True)

    async def _relay(self, from_browser, to_browser):
        with suppress(asyncio.CancelledError):
            # The handshake.
            await asyncio.sleep(self.round_trip)
            from_site, to_site = await asyncio.open_connection("127.0.0.1", self.port)
            await asyncio.gather(
                self._carry("up", from_browser, to_site), self._carry("down", from_site, to_browser)
            )

    async def _carry(self, way, reader, writer):
        def deliver(packet):
            if not writer.is_closing():
                writer.write(packet)

        with suppress(ConnectionError):
            while packet := await reader.read(PACKET_BYTES):
                if way == "up":
                    self.requests += [path.decode() for path in REQUEST.findall(packet)]
                else:
                    self.bytes_down += len(packet)
                # Each connection queues one packet at a time, so that they share the line evenly.
                sent_at = max(self._free_at[way], time.monotonic()) + len(packet) / self.byte_rate
                self._free_at[way] = sent_at
                self._loop.call_at(sent_at + self.round_trip / 2, deliver, packet)
                await asyncio.sleep(sent_at - time.monotonic() - PACKET_BYTES / self.byte_rate / 2)
        await asyncio.sleep(self.round_trip)
        writer.close()
