import asyncio
import threading

from django.conf import settings

from games.realtime import threads
from games.realtime.threads import in_thread


def test_a_move_does_not_queue_behind_other_work():
    moved = threading.Event()

    async def crowd_then_move():
        crowd = [in_thread(moved.wait, 10) for _ in range(settings.SOCKET_THREADS + 1)]
        return await asyncio.gather(*crowd, in_thread(moved.set, urgent=True))

    *saw_the_move, _ = asyncio.run(crowd_then_move())
    assert all(saw_the_move)


def test_other_work_gives_way_to_a_move(monkeypatch):
    monkeypatch.setattr(threads, "GIVE_WAY_SECONDS", 60)
    may_finish, done = threading.Event(), []

    def move():
        may_finish.wait(10)
        done.append("move")

    async def race():
        moving = asyncio.ensure_future(in_thread(move, urgent=True))
        arriving = asyncio.ensure_future(in_thread(done.append, "arrival"))
        # Each trip through a thread is a chance for the arrival to get ahead.
        for _ in range(20):
            await asyncio.to_thread(int)
        may_finish.set()
        await asyncio.gather(moving, arriving)

    asyncio.run(race())
    assert done == ["move", "arrival"]


def test_a_stuck_move_does_not_stop_other_work():
    arrived = threading.Event()

    async def move_then_arrival():
        move = in_thread(arrived.wait, 10, urgent=True)
        return await asyncio.gather(move, in_thread(arrived.set))

    assert asyncio.run(move_then_arrival()) == [True, None]
