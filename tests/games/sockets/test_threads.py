import asyncio
import threading

from django.conf import settings

from games.live.threads import in_thread


def test_a_move_does_not_queue_behind_other_work():
    moved = threading.Event()

    async def crowd_then_move():
        crowd = [in_thread(moved.wait, 10) for _ in range(settings.SOCKET_THREADS + 1)]
        return await asyncio.gather(*crowd, in_thread(moved.set, with_moves=True))

    *saw_the_move, _ = asyncio.run(crowd_then_move())
    assert all(saw_the_move)
