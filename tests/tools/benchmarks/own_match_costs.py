"""The two parts of `own_matches`. Each says whether its limits were met."""

import gzip
import hashlib
import json
import logging
import random
import resource
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil
from django.db import connection
from django.utils import timezone

from accounts.models import User
from dominoes_site.account_data.export import gzipped_export
from games.models import Kind
from tests.support.archives import copy_match
from tests.support.bots import token_for
from tests.support.matches import make_user, new_match, play_randomly
from tests.support.programs import ROOT
from tests.support.site import Site, site_environment

DIFFERENT_MATCHES = 10
LEAST_SAVING = 5
MOST_GROWTH_MB = 10
PACKAGES = ("accounts", "dominoes_site", "games", "lobby", "ratings", "tests")


def player_with(count, game):
    logging.disable(logging.INFO)
    player = make_user()
    for seed in range(DIFFERENT_MATCHES):
        match = new_match(game, [player], kind=Kind.PRACTICE, length="standard")
        copy_match(play_randomly(match, random.Random(seed)), count // DIFFERENT_MATCHES - 1)
    return player


def download(options):
    cases = [("duel", options.duels, "web"), ("mexican-train", options.long, "all")]
    cases += [("partners", options.long, "all"), ("all-fives", options.long, None)]
    is_met = True
    with TemporaryDirectory() as folder:
        earlier = _tree_with_download_of(options.commit, Path(folder))
        for game, count, limited in cases:
            player = player_with(count, game)
            before, after = (_download_in(tree, player) for tree in (earlier, ROOT))
            assert before["digest"] == after["digest"], f"the matches of {game} differ"
            for part in ("web", "all"):
                saving = before[part] / after[part]
                seconds = f"{before[part]:.1f} s, now {after[part]:.1f} s"
                print(f"{count} of {game}, {part} CPU: {seconds}, {saving:.1f} times less")
                is_met &= part != limited or saving >= LEAST_SAVING
    return is_met


def _tree_with_download_of(commit, folder):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for name in ("export", "writer"):
        path = f"dominoes_site/account_data/{name}.py"
        source = subprocess.check_output(["git", "show", f"{commit}:{path}"], cwd=ROOT)
        (folder / path).write_bytes(source)
    return folder


def _download_in(tree, player):
    script = f"import django; django.setup(); import {__name__} as m; m.time_download({player.pk})"
    variables = site_environment(PYTHONPATH=tree, DATABASE_URL=_database_url())
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tree, env=variables)
    return json.loads(output)


def time_download(user_id):
    """This process stands for the web process. All of the CPU includes the writer's."""
    player, began = User.objects.get(pk=user_id), time.process_time()
    content = gzipped_export(player, timezone.now())
    web, writer = time.process_time() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    matches = gzip.decompress(content).split(b'\n "matches": [')[1].split(b"\n ]")[0]
    digest = hashlib.sha256(matches).hexdigest()
    print(
        json.dumps({"web": web, "all": web + writer.ru_utime + writer.ru_stime, "digest": digest})
    )


def _database_url():
    return f"sqlite:///{connection.settings_dict['NAME']}"


def lines(options):
    few, many = (player_with(n, "duel") for n in (options.duels // 10, options.duels))
    with Site(DATABASE_URL=_database_url()) as site:
        server = psutil.Process(site.process.pid)
        _wait_until_quiet(server)
        _read(site, few, server)
        readers = [("a tenth", few, "gzip", 0), ("all", many, "gzip", 0)]
        readers += [("all, with a stall", many, "identity", 30)]
        peaks = []
        for name, player, encoding, stall in readers:
            cpu = sum(server.cpu_times()[:2])
            count, size, peak, ping = _read(site, player, server, encoding, stall)
            cpu = sum(server.cpu_times()[:2]) - cpu
            peaks.append(peak)
            print(
                f"{name}: {count} lines, {size / 1e6:.1f} MB, {cpu:.1f} s of CPU, server's peak "
                f"{peak:.1f} MB, another request's median {1000 * ping:.0f} ms"
            )
    return max(peaks) - peaks[0] < MOST_GROWTH_MB


def _wait_until_quiet(server):
    """Until the expert has been loaded, which takes memory too."""
    while server.children() or server.cpu_percent(interval=3) > 15:
        time.sleep(1)


def _read(site, player, server, encoding="gzip", stall=0):
    headers = {"Authorization": f"Bearer {token_for(player)}", "Accept-Encoding": encoding}
    memory, pings, done = [], [], threading.Event()

    def watch():
        while not memory or not done.wait(0.5):
            memory.append(server.memory_info().rss / 1e6)
            pings.append(client.get("/api/v1/me/").elapsed.total_seconds())

    with httpx.Client(base_url=site.url, headers=headers, trust_env=False, timeout=60) as client:
        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            with client.stream("GET", "/api/v1/me/matches/") as response:
                time.sleep(stall)
                sizes = [len(line) for line in response.raise_for_status().iter_lines()]
        finally:
            done.set()
            watcher.join()
    return len(sizes), sum(sizes), max(memory), median(pings)
