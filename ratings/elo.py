"""The Elo formula."""

START = 1200
PROVISIONAL_MATCHES = 20


def is_provisional(played: int) -> bool:
    return played < PROVISIONAL_MATCHES


def expected_score(yours: float, theirs: float) -> float:
    return float(1 / (1 + 10 ** ((theirs - yours) / 400)))


def change(yours: float, theirs: float, score: float, played: int) -> int:
    """The change for a score of 1, 0.5 or 0, after `played` earlier matches."""
    # Half of chess's usual K once established, since a single result holds so much luck.
    k = 32 if is_provisional(played) else 16
    return round(k * (score - expected_score(yours, theirs)))
