"""Whole requests, through every middleware and template, with nothing cached."""

import math
import os
import statistics
import time
from contextlib import suppress

import psutil
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone

from dominoes_site.config import process
from dominoes_site.players import leaderboards, profiles
from ratings.ladders import Ladder, Measure

TARGET_MS = 50
WARM_UPS = 3


def cases(regular, ladder):
    last = math.ceil(len(ladder) / leaderboards.PAGE_SIZE)
    name = ladder[len(ladder) // 2 : len(ladder) // 2 + 1][0].rating.user.username
    board, profile = "/leaderboards/duel/", regular.get_absolute_url()
    oldest = regular.seats.count() // profiles.PAGE_SIZE
    return {
        "Elo, first page": board,
        "Elo, middle page": f"{board}?page={last // 2}",
        "Elo, last page": f"{board}?page={last}",
        "Trophies, first page": f"{board}?ladder=trophies",
        "Trophies, middle page": f"{board}?ladder=trophies&page={last // 2}",
        "Trophies, last page": f"{board}?ladder=trophies&page={last}",
        "Search, one player": f"{board}?q={name}",
        "Search, one letter": f"{board}?q=a",
        "Search, nobody": f"{board}?q=zzzz",
        "Search, nobody, two letters": f"{board}?q=zz",
        "The page of one's own row": f"{board}?player={regular.username}",
        "API, last page of 100": f"/api/v1{board}?page_size=100&page={len(ladder) // 100}",
        "API, a player's three ranks": f"/api/v1{profile}",
        "Profile, middling player": f"/players/{name}/",
        "Profile, the regular": profile,
        "Profile, oldest matches": f"{profile}?page={oldest}",
    }


def run(regular, requests, server_pid):
    """Prints a table, and says whether every case met the target."""
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(regular)
    ladder = Ladder("duel", Measure.RATING, timezone.now())
    print(f"{len(ladder):,} players on the ladder, PostgreSQL {connection.pg_version // 10000}")
    print(f"{os.cpu_count()} cores, {requests} requests a case, times in ms\n")
    print(f"{'':30}{'best':>7}{'p50':>7}{'p95':>7}{'web CPU':>9}{'db CPU':>8}{'load':>6}")
    # As `serve` does once it has started.
    process.collect_less()
    worst = 0
    for name, url in cases(regular, ladder).items():
        for _ in range(WARM_UPS):
            _time(client, url)
        web, database = time.process_time(), _cpu_seconds(server_pid)
        times = [_time(client, url) for _ in range(requests)]
        web = 1000 * (time.process_time() - web) / requests
        database = 1000 * (_cpu_seconds(server_pid) - database) / requests
        p50, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        worst, load = max(worst, p95), os.getloadavg()[0]
        waits = f"{min(times):7.1f}{p50:7.1f}{p95:7.1f}"
        print(f"{name:30}{waits}{web:9.1f}{database:8.1f}{load:6.1f}", flush=True)
    print(f"\nThe worst p95 is {worst:.1f} ms, against a target of {TARGET_MS}.")
    return worst < TARGET_MS


def _time(client, url):
    cache.clear()
    start = time.perf_counter()
    response = client.get(url)
    elapsed = time.perf_counter() - start
    assert response.status_code == 200, (url, response.status_code)
    return 1000 * elapsed


def _cpu_seconds(pid):
    """Of the server and all its processes, those that have ended too."""
    server = psutil.Process(pid)
    total = sum(server.cpu_times()[:4])
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total
