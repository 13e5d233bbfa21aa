"""Running the crowd, and turning what it saw into figures."""

import asyncio
import math
import time
from typing import Any

import psutil
from django.core.management import CommandError
from tqdm import tqdm

from dominoes_site.config import process
from dominoes_site.loadtest.crowds import measure_crowd
from dominoes_site.loadtest.plan import Plan
from dominoes_site.loadtest.players import Crowd, Party, Tally
from dominoes_site.loadtest.throwaway import Site

SEATING_SECONDS = 120
WARM_UP_SECONDS = 1.0
TICK_SECONDS = 0.5


async def measure(site: Site, plan: Plan) -> dict[str, Any]:
    if site.gathering.sessions:
        figures = await measure_crowd(site.port, site.gathering, plan.seconds)
        return figures | {"layout": site.layout}
    crowd = Crowd(site.port, plan.pace, plan.new_sockets)
    players = []
    for index, (match_id, sessions) in enumerate(site.tables):
        party = Party(crowd, is_idle=index >= plan.matches)
        people = [*sessions, *[None] * (plan.spectators if index == 0 else 0)]
        players += [asyncio.create_task(party.attend(match_id, session)) for session in people]
    try:
        await _seat_everyone(crowd, len(site.tables))
        # The clients' own pauses would be timed as the site's.
        process.collect_less()
        crowd.go.set()
        await asyncio.sleep(WARM_UP_SECONDS + plan.pace)
        figures = await _watch(crowd, site, plan.seconds)
    finally:
        for player in players:
            player.cancel()
        outcomes = await asyncio.gather(*players, return_exceptions=True)
    crowd.errors.update(type(crash).__name__ for crash in outcomes if isinstance(crash, Exception))
    errors = {"errors": crowd.errors.total(), "error_causes": dict(crowd.errors)}
    return figures | errors | {"layout": site.layout}


async def _seat_everyone(crowd: Crowd, tables: int) -> None:
    deadline = time.monotonic() + SEATING_SECONDS
    with tqdm(total=tables, desc="Dealing", unit="match", leave=False, disable=None) as progress:
        while crowd.tables_dealt < tables:
            if time.monotonic() > deadline:
                raise CommandError(f"Only {crowd.tables_dealt} of {tables} matches were dealt.")
            await asyncio.sleep(0.1)
            progress.update(crowd.tables_dealt - progress.n)


async def _watch(crowd: Crowd, site: Site, seconds: float) -> dict[str, Any]:
    tally = crowd.tally = Tally()
    processes = [process for process in (site.web, site.bystander) if process]
    began, cpu_before = time.monotonic(), {each: _cpu_seconds(each) for each in processes}
    memory: list[int] = []
    layout = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left{postfix}"
    with tqdm(
        total=seconds, desc="Playing", bar_format=layout, leave=False, disable=None
    ) as progress:
        while (elapsed := time.monotonic() - began) < seconds:
            so_far = f"{tally.moves} moves, {crowd.errors.total()} errors"
            progress.set_postfix_str(so_far, refresh=False)
            progress.update(elapsed - progress.n)
            await asyncio.sleep(min(TICK_SECONDS, seconds - elapsed))
            memory.append(site.web.memory_info().rss)

    def cpu_ms_per_move(process: psutil.Process | None) -> float | None:
        if process is None or not tally.moves:
            return None
        return _ms((_cpu_seconds(process) - cpu_before[process]) / tally.moves)

    return {
        "moves": tally.moves,
        "matches_finished": tally.matches_finished,
        "moves_per_second": round(tally.moves / elapsed, 1),
        "web_cpu_ms_per_move": cpu_ms_per_move(site.web),
        "bystander_cpu_ms_per_move": cpu_ms_per_move(site.bystander),
        "p50_ms": _percentile_ms(tally.latencies, 0.5),
        "p99_ms": _percentile_ms(tally.latencies, 0.99),
        "timeouts": len(tally.timeouts_late),
        "latest_timeout_ms": _percentile_ms(tally.timeouts_late, 1),
        "web_memory_mb": round(max(memory) / 1e6),
        "web_memory_growth_mb": round((memory[-1] - memory[len(memory) // 2]) / 1e6),
    }


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _percentile_ms(seconds: list[float], share: float) -> float | None:
    return _ms(sorted(seconds)[math.ceil(share * len(seconds)) - 1]) if seconds else None


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 2)
