"""The broker of a site that has no Redis: Kombu's own in memory, but with workers that sleep."""

from collections.abc import Sequence
from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    connection: Any
    _queue_for: Any

    def _get_many(self, queues: Sequence[str], timeout: float | None = None) -> None:
        """Kombu polls only a channel that lacks this. Each of `serve`'s workers has one queue."""
        [queue] = queues
        self.connection._deliver(self._queue_for(queue).get(timeout=timeout), queue)


class Transport(memory.Transport):
    Channel = Channel
