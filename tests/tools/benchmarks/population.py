"""A large site's worth of players, written straight into PostgreSQL."""

from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.models import EndReason, Kind, Match, Phase, Seat
from ratings import hiding, tally
from ratings.models import Outcome, RatingChange

REGULARS_MATCHES = 2000

# One account in a hundred is closed and one is banned, on top of the players asked for.
USERS = """
INSERT INTO accounts_user (username, password, first_name, last_name, email, is_superuser, is_staff,
    is_guest, is_active, date_joined, wins, losses, banned_at, ban_reason)
SELECT initcap(substr(translate(md5(n::text), '0123456789', 'ioulmnrstk'), 1, 4 + n %% 5)) || n,
    repeat('x', 88), '', '', 'player' || n || '@example.com', false, false, false, n %% 102 <> 0,
    now(), 0, 0, CASE WHEN n %% 102 = 1 THEN now() END, ''
FROM generate_series(1, %(accounts)s) AS n
"""
# Elo is bell-shaped around 1200. Trophies crowd near nothing, so that thousands of players tie.
RATINGS = """
INSERT INTO ratings_rating (user_id, game, elo, peak, trophies, wins, losses, draws, hidden_until)
SELECT id, %(game)s, 750 + 300 * (random() + random() + random()), 1700,
    15 * floor(200 * random() ^ 5), 1 + 60 * random() ^ 3, 60 * random() ^ 3, 2 * random(),
    CASE WHEN banned_at IS NOT NULL OR NOT is_active THEN %(forever)s END
FROM accounts_user WHERE random() < %(share)s
"""
SHARES = {"duel": 1, "draw": 0.5, "all-fives": 0.5}


def populate(players):
    """Returns a regular: someone with a long history, and last on all three Elo ladders."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(0.5)")
        cursor.execute(USERS, {"accounts": players * 102 // 100})
        for game, share in SHARES.items():
            cursor.execute(RATINGS, {"game": game, "share": share, "forever": hiding.FOREVER})
        regular = _add_regular()
        tally.recount()
        cursor.execute("VACUUM ANALYZE")
    return regular


def _add_regular():
    opponents = list(User.objects.order_by("pk")[:REGULARS_MATCHES])
    regular, now = User.objects.create(username="Regular"), timezone.now()
    ratings = [regular.ratings.create(game=game, elo=700, losses=700) for game in SHARES]
    matches, seats, changes = [], [], []
    for number, opponent in enumerate(opponents):
        rating, at = ratings[number % 3], now - timedelta(hours=len(opponents) - number)
        times = dict.fromkeys(["created_at", "changed_at", "wait_began_at", "ended_at"], at)
        ending = {"phase": Phase.FINISHED, "end_reason": EndReason.WENT_OUT}
        match = Match(game=rating.game, kind=Kind.PUBLIC, rated=True, **ending, **times)
        matches.append(match)
        result = {"outcome": Outcome.LOSS, "elo_change": -1, "trophies_change": 0}
        for index, user in enumerate((regular, opponent)):
            seats.append(Seat(match=match, index=index, user=user, elo=1200, **result))
        after = {"elo_after": 1366 - number // 3, "trophies_after": 0, "created_at": at}
        changes.append(RatingChange(rating=rating, match_id=match.id, **result, **after))
    for rows in (matches, seats, changes):
        type(rows[0]).objects.bulk_create(rows)
    return regular
