"""A match with present players and a clock that the test turns by hand."""

from datetime import UTC, datetime

from dominoes_site.workers import agenda
from games.engine import Move
from games.frames.snapshots import snapshot
from games.models import Kind, Process
from games.services import clock, dealing, endings, moves, presence
from tests.support import matches

START = datetime(2030, 1, 1, tzinfo=UTC)


class Scene:
    def __init__(self, game="duel", people=None, **options):
        self.now = START
        self.woken = []
        matches.keep_site_up(self.now)
        self._match = matches.new_match(game, people, now=self.now, **options)
        self.connections = {}
        for seat in self._match.people:
            self.arrive(seat.index)

    @classmethod
    def from_case(cls, name, stop_before=0, **options):
        record = matches.rule_case(name)
        scene = cls(record.game, **options)
        matches.play_record(scene.match, record, scene.now, stop_before)
        return scene

    @classmethod
    def practice(cls, game="duel", **options):
        return cls(game, kind=Kind.PRACTICE, **options)

    @property
    def match(self):
        return matches.reload(self._match)

    @property
    def moves(self):
        return list(self._match.moves.order_by("version").values_list("text", flat=True))

    def user_id(self, seat):
        return self.match.seat_list[seat].user_id

    def seen_by(self, seat):
        return snapshot(self.match, seat, self.now)

    def wait(self, seconds, step=1):
        """Let time pass on a healthy site, sweeping as it goes."""
        end = self.now + matches.seconds(seconds)
        while self.now < end:
            self.now = min(end, self.now + matches.seconds(step))
            self.pulse()
            self.sweep()

    def pulse(self):
        Process.objects.filter(pk=matches.TEST_PROCESS).update(alive_at=self.now)
        Process.objects.filter(pk="sweep").update(alive_at=self.now - matches.seconds(1))

    def sweep(self):
        if agenda.CLOCKS.has_work(self.now):
            clock.sweep(lambda: self.now, lambda *call: self.woken.append(call))

    def outage(self, seconds):
        """The whole site is down for this long, and then up again."""
        self.now += matches.seconds(seconds)
        matches.keep_site_up(self.now, since=self.now)

    def arrive(self, seat, process=matches.TEST_PROCESS):
        self.connections[seat] = matches.connect(self.match, seat, self.now, process)

    def leave(self, seat):
        presence.depart(self.connections.pop(seat), self.now)

    def drop(self, seat):
        """The seat's socket ends without a closing frame."""
        presence.depart(self.connections.pop(seat), self.now, dropped=True)

    def ready(self, seat, round_number=None, seed=""):
        dealing.mark_ready(self._match.id, self.user_id(seat), self.now, round_number, seed)

    def deal(self):
        matches.deal(self.match, self.now)
        return self

    def move(self, seat, text=None, version=None):
        match = self.match
        move = Move.parse(text) if text else match.rules.legal_moves(match.state)[0]
        version = match.version if version is None else version
        moves.submit_move(match.id, self.user_id(seat), version, move, self.now)

    def resign(self, seat):
        endings.resign(self._match.id, self.user_id(seat), self.now)

    @property
    def ending(self):
        match = self.match
        return match.phase, match.end_reason, match.ended_by
