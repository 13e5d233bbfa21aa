"""The reasons that a computer can give for a move."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine import Move


class Reason(StrEnum):
    """Stored reviews hold these values, so none may be renamed."""

    MUST_DRAW = "must-draw"
    MUST_PASS = "must-pass"
    GOES_OUT = "goes-out"
    WINS_MATCH = "wins-match"
    ONLY_TILE = "only-tile"
    SCORES = "scores"
    SHUTS_OUT = "shuts-out"
    DENIES_FIVES = "denies-fives"
    OWNS_END = "owns-end"
    SHEDS_DOUBLE = "sheds-double"
    FOLLOWS_UP = "follows-up"
    KEEPS_SUITS = "keeps-suits"
    FEWEST_REPLIES = "fewest-replies"
    LIFTS_MARKER = "lifts-marker"
    DOUBLE_AND_COVER = "double-and-cover"
    STARTS_RUN = "starts-run"
    KEEPS_RUN = "keeps-run"
    HEAVIEST = "heaviest"
    SHEDS_PIPS = "sheds-pips"
    PLAYS_OUT_BEST = "plays-out-best"
    MUST_LEAD = "must-lead"
    BLOCKS_TO_WIN = "blocks-to-win"
    NEXT_PASSED = "next-passed"
    SHUTS_OUT_NEXT = "shuts-out-next"
    OPPONENT_PASSED = "opponent-passed"
    PARTNER_LED = "partner-led"
    PARTNER_OPENED = "partner-opened"
    COVERS_FOR_PARTNER = "covers-for-partner"
    STOPS_RUN = "stops-run"
    SHEDS_BLANK = "sheds-blank"
    SCORES_POINTS = "scores-points"
    DENIES_NEXT = "denies-next"
    BLOCKS_LIGHTEST = "blocks-lightest"
    HELPS_LOVE = "helps-love"
    KEEPS_ON_LOVE = "keeps-on-love"
    NO_DOUBLE_TO_LEAD = "no-double-to-lead"
    PARTNER_LEADS_BEST = "partner-leads-best"
    BEST_ON_BALANCE = "best-on-balance"


@dataclass(frozen=True)
class Advice:
    """`number` is the one figure that the reason quotes: points, tiles, pips or an end."""

    move: Move
    reason: Reason
    number: int = 0


#: A reason, its figure, and how strongly it holds compared with the same reason for another move.
Fact = tuple[Reason, int, int]
