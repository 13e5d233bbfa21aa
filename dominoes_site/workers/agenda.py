"""Whether a frequent sweep has anything to do. Beat asks first, since a task costs far more.

An idle site does little but ask these, so they are written in SQL, at a quarter of the ORM's cost.
Each may say yes needlessly, but must never say no while its sweep has work.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection

from games.services.clock import PULSE_EVERY
from lobby.models import STANDS_FOR
from lobby.queries import STIRRED_FOR
from lobby.tournaments.services.sweeps import LONG_PAUSE

NOW = timedelta()


class Question(NamedTuple):
    #: It finds a row if there is work.
    sql: str
    #: Its parameters are moments, each this long after now.
    moments: tuple[timedelta, ...]

    def has_work(self, now: datetime) -> bool:
        moments = [connection.ops.adapt_datetimefield_value(now + each) for each in self.moments]
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT EXISTS ({self.sql})", moments)
            return bool(cursor.fetchone()[0])


#: A match is due, or the sweep's own pulse is.
CLOCKS = Question(
    """
    SELECT 1 FROM games_match WHERE due_at <= %s
    UNION ALL SELECT 1 WHERE NOT EXISTS (
        SELECT 1 FROM games_process WHERE id = 'sweep' AND alive_at > %s AND alive_at < %s
    )
    """,
    (NOW, -PULSE_EVERY, PULSE_EVERY),
)
#: A private table may stay open for weeks, and is left alone while nobody is near it.
TABLES = Question(
    """
    SELECT 1 FROM lobby_place b JOIN lobby_table t ON t.id = b.table_id
    WHERE NOT t.is_private OR t.is_listed OR b.present_until >= %s
    OR (t.match_id IS NULL AND EXISTS (SELECT 1 FROM games_connection WHERE user_id = b.user_id))
    OR (t.challenged_id IS NOT NULL AND (t.clocked OR t.created_at <= %s))
    """,
    (-STIRRED_FOR, -STANDS_FOR[False]),
)
TOURNAMENTS = Question(
    """
    SELECT 1 FROM tournaments_tournament
    WHERE (status = 'open' AND next_round_at <= %s)
    OR (status = 'running' AND NOT (is_paused AND round = rounds_played AND changed_at < %s))
    """,
    (NOW, -LONG_PAUSE),
)
MAIL = Question("SELECT 1 FROM outbox_mail WHERE due_at <= %s", (NOW,))
PUSHES = Question("SELECT 1 FROM outbox_push WHERE due_at <= %s OR expires_at <= %s", (NOW, NOW))

BY_TASK = {
    "games.tasks.sweep_clocks": CLOCKS,
    "lobby.tasks.sweep_tables": TABLES,
    "lobby.tournaments.tasks.sweep_tournaments": TOURNAMENTS,
    "accounts.outbox.tasks.sweep_outbox": MAIL,
    "dominoes_site.notifications.tasks.sweep_pushes": PUSHES,
}
