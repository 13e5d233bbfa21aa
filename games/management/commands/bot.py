"""`dominoes bot`: puts a level or a program on a site."""

import asyncio
import os
import re
import time
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from yarl import URL

from games.bots import online, players
from games.bots.loader import load_search
from games.bots.programs import TOKEN_VARIABLE, none_left_behind


def address(text: str) -> URL:
    """Any page of the site will do."""
    url = URL(text.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise ArgumentTypeError("give the site's whole address, such as https://dominoes.example")
    return url.origin()


class Command(BaseCommand):
    help = f"Accept and play every challenge to the bot account whose token is in {TOKEN_VARIABLE}."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", type=address, help="of the site")
        parser.add_argument("player", type=players.player_argument, help=players.CHOICES)
        players.add_time_limit(parser)

    @none_left_behind()
    def handle(self, *args: Any, **options: Any) -> None:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch("dom_[A-Za-z0-9]+", token):
            raise CommandError(
                f"Set {TOKEN_VARIABLE} to a bot account's token, which begins with dom_. "
                f"Make one at {options['url']}/accounts/tokens/"
            )
        if options["player"] == "expert":
            self._say("Getting the expert ready.")
            load_search()
        bot = online.Bot(options["url"], token, options["player"], options["seconds"], self._say)
        try:
            asyncio.run(bot.run())
        except online.BotError as error:
            raise CommandError(str(error)) from None

    def _say(self, news: str) -> None:
        """Not through the site's log, which would cut short every address and path."""
        self.stdout.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {news}")
        self.stdout.flush()
