"""The site's moves a second as a ratio to boardgame.io's, on one PostgreSQL.

python -m tests.tools.benchmarks.beside_peer [--pairs N] [--seconds N] [flags for the load test]

Both keep their sockets from match to match, and with `--new-sockets` neither does.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import psycopg

from tests.support.programs import ROOT, Postgres, Redis, Server, require_program

PEER = Path(__file__).with_name("peer")
MATCHES = 50
#: What a match of random moves comes to in each game.
MOVES_IN_A_MATCH = {"duel": 28, "draw": 350}


class Peer(Server):
    def __init__(self, installed, database_url, moves):
        super().__init__()
        self.installed, self.database_url, self.moves = installed, database_url, moves

    def command(self):
        return self._node("server.js", self.database_url, self.port, self.moves)

    def environment(self):
        return os.environ | {"NODE_ENV": "production"}

    def moves_per_second(self, seconds, flags):
        players = self._node("players.js", self.port, MATCHES, seconds, *flags)
        return float(subprocess.check_output(players, env=self.environment()))

    def _node(self, program, *arguments):
        return [require_program("node"), self.installed / program, *map(str, arguments)]


def run_peer(installed, postgres, game, seconds, flags):
    with psycopg.connect(postgres.url(), autocommit=True) as server:
        server.execute("DROP DATABASE IF EXISTS peer WITH (FORCE)")
        server.execute("CREATE DATABASE peer")
    with Peer(installed, postgres.url("peer"), MOVES_IN_A_MATCH[game]) as peer:
        return peer.moves_per_second(seconds, flags)


def run_ours(postgres, redis, game, seconds, flags):
    plan = [f"--game={game}", f"--matches={MATCHES}", f"--seconds={seconds}", *flags]
    services = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}
    command = [sys.executable, ROOT / "manage.py", "loadtest", "--json", *plan]
    figures = json.loads(subprocess.check_output(command, env=os.environ | services))
    if figures["errors"]:
        sys.exit(f"The load test met errors: {figures['error_causes']}")
    return figures["moves_per_second"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=12)
    parser.add_argument("--game", choices=MOVES_IN_A_MATCH, action="append")
    asked, flags = parser.parse_known_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Redis() as redis,
    ):
        installed = shutil.copytree(PEER, Path(folder) / "peer")
        subprocess.run([require_program("npm"), "install", "--silent"], cwd=installed, check=True)
        for game in asked.game or MOVES_IN_A_MATCH:
            ratios = []
            for _ in range(asked.pairs):
                ours = run_ours(postgres, redis, game, asked.seconds, flags)
                theirs = run_peer(installed, postgres, game, asked.seconds, flags)
                ratios.append(ours / theirs)
                print(f"{game}: {ours:.0f} moves a second, and the peer {theirs:.0f}", flush=True)
            print(f"{game}: ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
