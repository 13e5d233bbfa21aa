"""Words for the notes that a socket sends. They travel as codes, and are worded for each reader."""

from typing import Any, assert_never

from django.utils.translation import gettext, gettext_lazy, ngettext
from django.utils.translation import gettext_lazy as _

from games.bots import Advice, Reason
from games.engine import Move

PHRASES = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "nice-move": _("Nice move!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks!"),
    "good-game": _("Good game!"),
}


def worded(note: dict[str, Any]) -> dict[str, Any]:
    """The note with its `message` in the active language, if it is of a kind that has one."""
    if note["type"] == "said":
        return note | {"message": str(PHRASES[note["phrase"]])}
    if note["type"] != "hint":
        return note
    advice = Advice(Move.parse(note["move"]), Reason(note["reason"]), note["number"])
    return note | {"message": explain(advice)}


#: What players call the tiles that carry each number, up to double-nine.
SUITS = {
    0: gettext_lazy("blanks"),
    1: gettext_lazy("ones"),
    2: gettext_lazy("twos"),
    3: gettext_lazy("threes"),
    4: gettext_lazy("fours"),
    5: gettext_lazy("fives"),
    6: gettext_lazy("sixes"),
    7: gettext_lazy("sevens"),
    8: gettext_lazy("eights"),
    9: gettext_lazy("nines"),
}


def advice_to_json(advice: Advice) -> dict[str, object]:
    return {"move": str(advice.move), "reason": advice.reason.value, "number": advice.number}


def explain(advice: Advice) -> str:
    words = {"number": advice.number, "suit": SUITS.get(advice.number, advice.number)}
    return _sentence(advice.reason, advice.number) % words


def explain_better(advice: Advice, chance: float, loss: float) -> str:
    """Why a review prefers a move. Where no fact sets it apart, how the two chances differ."""
    if advice.reason is not Reason.PLAYS_OUT_BEST:
        return explain(advice)
    sentence = gettext(
        "Played out over many possible deals, it wins %(better)d matches in 100, and your move "
        "%(played)d."
    )
    return sentence % {"better": round(100 * chance), "played": round(100 * (chance - loss))}


def _sentence(reason: Reason, number: int) -> str:
    match reason:
        case Reason.MUST_DRAW:
            return gettext("You have no tile to play, so draw one.")
        case Reason.MUST_PASS:
            return gettext("You have no tile to play and can’t draw, so pass.")
        case Reason.GOES_OUT:
            return gettext("It is your last tile, so it ends the round.")
        case Reason.WINS_MATCH:
            return gettext("It scores %(number)d, enough to win the match.")
        case Reason.ONLY_TILE:
            return gettext("It is the only tile you can play.")
        case Reason.SCORES:
            return gettext("It makes the ends add up to %(number)d, and you score that.")
        case Reason.SHUTS_OUT:
            return gettext("Your opponent can’t be holding a tile that fits the ends it leaves.")
        case Reason.DENIES_FIVES:
            return gettext("It leaves ends that your opponent can’t score on with any one tile.")
        case Reason.OWNS_END:
            return gettext("It leaves %(suit)s open, and you hold every one that is left.")
        case Reason.SHEDS_DOUBLE:
            return gettext("A double fits only one number, so play it while you can.")
        case Reason.FOLLOWS_UP:
            return ngettext(
                "It leaves ends that %(number)d of your other tiles fits.",
                "It leaves ends that %(number)d of your other tiles fit.",
                number,
            )
        case Reason.KEEPS_SUITS:
            return gettext("It keeps your hand varied: you still hold every number you hold now.")
        case Reason.FEWEST_REPLIES:
            return ngettext(
                "Only %(number)d tile that you haven’t seen fits the ends it leaves.",
                "Only %(number)d tiles that you haven’t seen fit the ends it leaves.",
                number,
            )
        case Reason.LIFTS_MARKER:
            return gettext("It takes the marker off your train.")
        case Reason.DOUBLE_AND_COVER:
            return gettext("You can cover this double yourself, and shed two tiles in one turn.")
        case Reason.STARTS_RUN:
            return ngettext(
                "It starts a run of %(number)d tile from your hand on your own train.",
                "It starts a run of %(number)d tiles from your hand on your own train.",
                number,
            )
        case Reason.KEEPS_RUN:
            return ngettext(
                "It sheds a spare tile and keeps %(number)d tile for your own train.",
                "It sheds a spare tile and keeps a run of %(number)d for your own train.",
                number,
            )
        case Reason.HEAVIEST:
            return ngettext(
                "It sheds %(number)d pip, and no tile you can play is heavier.",
                "It sheds %(number)d pips, and no tile you can play is heavier.",
                number,
            )
        case Reason.SHEDS_PIPS:
            return ngettext(
                "It takes %(number)d pip out of your hand.",
                "It takes %(number)d pips out of your hand.",
                number,
            )
        case Reason.PLAYS_OUT_BEST:
            return gettext("Looking ahead to the end of the round, the computer rates it highest.")
        case Reason.MUST_LEAD:
            return gettext("You must lead it: the highest double dealt, or else the heaviest tile.")
        case Reason.BLOCKS_TO_WIN:
            return gettext("It blocks the round, and your side should win the count.")
        case Reason.NEXT_PASSED:
            return gettext("The next player has passed on every number that it leaves open.")
        case Reason.SHUTS_OUT_NEXT:
            return gettext("The next player can’t be holding a tile that fits the ends it leaves.")
        case Reason.OPPONENT_PASSED:
            return gettext("An opponent passed on %(suit)s, and it leaves that number open.")
        case Reason.PARTNER_LED:
            return gettext("Your partner led %(suit)s, and it leaves that number open.")
        case Reason.PARTNER_OPENED:
            return gettext("Your partner left %(suit)s open earlier, and so does this play.")
        case Reason.COVERS_FOR_PARTNER:
            return gettext("Your partner passed on %(suit)s, and it covers that number.")
        case Reason.STOPS_RUN:
            return gettext("Stop your run here, and keep your other tiles for later turns.")
        case Reason.SHEDS_BLANK:
            return gettext("Left in your hand, the 0-0 would count %(number)d against you.")
        case Reason.SCORES_POINTS:
            return ngettext("It scores %(number)d point.", "It scores %(number)d points.", number)
        case Reason.DENIES_NEXT:
            return gettext("The next player can’t score on the ends it leaves with any one tile.")
        case Reason.BLOCKS_LIGHTEST:
            return gettext("It blocks the round, and your hand should be the lightest.")
        case Reason.HELPS_LOVE:
            return gettext("Help the player on love: it covers %(suit)s, which they passed on.")
        case Reason.KEEPS_ON_LOVE:
            return gettext("The player on love passed on %(suit)s, and it leaves that number open.")
        case Reason.NO_DOUBLE_TO_LEAD:
            return gettext("You have no double to lead, and your partner may have one.")
        case Reason.PARTNER_LEADS_BEST:
            return gettext("Looking ahead, the computer would rather your partner led.")
        case Reason.BEST_ON_BALANCE:
            return gettext("No one thing sets it apart, but on balance the computer likes it best.")
        case _:
            assert_never(reason)
