"""A tournament whose clock the test turns by hand."""

import copy
import random

from django.utils import timezone

from dominoes_site.workers import agenda
from games import store
from games.engine import GAMES
from games.services import clock, dealing
from games.services.endings import resign
from lobby.services.joining import Setup
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Pairing, Tournament
from lobby.tournaments.services import entering, organising, seasons, sweeps
from lobby.tournaments.swiss.matching import pair
from tests.support import matches


def make_tournament(organiser, game="duel", rounds=3, now=None, name="Friday", **options):
    rules = GAMES[game] if isinstance(game, str) else game
    setup = Setup(rules, "quick" if rules.goals else "", 15)
    return organising.make(organiser, name, setup, rounds, now or timezone.now(), **options)


class Evening:
    def __init__(self, players=4, game="duel", rounds=3, **options):
        self.now, self.rng = timezone.now(), random.Random(1)
        matches.keep_site_up(self.now)
        self.organiser = matches.make_user()
        self.id = make_tournament(self.organiser, game, rounds, self.now, **options).id
        self.url = f"/tournaments/{self.id}/"
        if isinstance(players, int):
            players = [matches.make_user() for _ in range(players)]
        self.players = [self.enter(player) for player in players]

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def crosstable(self):
        return Crosstable(self.tournament)

    def repeated(self, players=()):
        """The next of its season."""
        later = copy.copy(self)
        later.id = seasons.repeat(self.id, None, self.now).id
        later.url = f"/tournaments/{later.id}/"
        later.players = [later.enter(player) for player in players]
        return later

    def enter(self, player=None, **options):
        player = player or matches.make_user()
        entering.enter(player, self.id, self.now, **options)
        return player

    def withdraw(self, player):
        entering.withdraw(player, self.id, self.now)

    def pair(self, field, rounds_left):
        return pair(field, rounds_left, self.rng)

    def tend(self):
        if agenda.TOURNAMENTS.has_work(self.now):
            sweeps.sweep(lambda: self.now, self.pair)

    def start(self):
        organising.start(self.id, self.now)
        self.tend()
        return self

    def wait(self, seconds, outage=False):
        """Let time pass, on a site that is up unless it is said to be down."""
        self.now += matches.seconds(seconds)
        matches.keep_site_up(self.now, since=self.now if outage else None)
        clock.sweep(lambda: self.now, lambda *call: None)
        self.tend()

    def side(self, player):
        return queries.side_of(player, self.tournament)

    def entrant_id(self, player):
        return player.entrants.get(tournament=self.id).pk

    def pairing(self, player):
        """Their latest."""
        own = Pairing.objects.filter(tournament=self.id, appearances__side__entrants__user=player)
        return own.last()

    def match(self, player):
        return store.load(self.pairing(player).match_id)

    def opponent(self, player):
        others = self.pairing(player).appearances.exclude(side=self.side(player))
        return others.get().side.players[0]

    def points(self, player):
        return next(
            row.standing.points for row in self.crosstable.rows if player in row.side.players
        )

    def lose(self, player):
        """Their whole side resigns after the deal."""
        match = matches.deal(self.match(player), self.now)
        for one in self.side(player).players:
            if match.seat_of(one.pk):
                resign(match.id, one.pk, self.now)

    def play_round(self, absent=()):
        """Whoever is not absent comes, and the first side at each full table wins."""
        for pairing in queries.undecided(self.tournament):
            match = store.load(pairing.match_id)
            present = [seat for seat in match.seat_list if seat.user not in absent]
            if len(present) == len(match.seat_list):
                self.lose(match.seat_list[1].user)
            else:
                for seat in present:
                    dealing.mark_ready(match.id, seat.user_id, self.now, None, "")
        self.wait(60 if absent else 0)
