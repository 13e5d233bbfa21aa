"""Why a move is good: facts that a player can check from their own seat."""

from collections.abc import Iterable, Iterator

from games.bots.plays import Play, try_play
from games.bots.reasons import Advice, Fact, Reason
from games.bots.registry import strategy_of
from games.engine import DRAW, PASS, STOP, Line, Move, View, rules_of
from games.engine.notation import CEDE

_WITHOUT_TILE = {DRAW: Reason.MUST_DRAW, PASS: Reason.MUST_PASS, STOP: Reason.STOPS_RUN}


def advice_for(view: View, move: Move, rivals: Iterable[Move], searched: bool = False) -> Advice:
    """The most telling fact that sets `move` apart from its rivals."""
    if move == CEDE:
        return Advice(move, strategy_of(view).reason_to_cede(view) or Reason.PARTNER_LEADS_BEST)
    if move.tile is None:
        return Advice(move, _WITHOUT_TILE[move])
    play = try_play(view, move)
    if play.wins_match:
        return Advice(move, Reason.WINS_MATCH, play.points)
    if play.goes_out:
        return Advice(move, Reason.GOES_OUT)
    others = [
        {reason: strength for reason, _, strength in _facts(view, try_play(view, rival))}
        for rival in rivals
        if rival != move and rival.tile
    ]
    for reason, number, strength in _facts(view, play):
        theirs = [other.get(reason, -1) for other in others]
        if theirs and min(theirs) < strength >= max(theirs):
            return Advice(move, reason, number)
    scoring = _scoring_reason(view, play)
    if play.points and all(other.get(scoring, 0) <= play.points for other in others):
        return Advice(move, scoring, play.points)
    if searched:
        return Advice(move, Reason.PLAYS_OUT_BEST)
    if all(legal.tile == move.tile for legal in view.legal if legal.tile):
        return Advice(move, strategy_of(view).forced_reason(view))
    if rules_of(view).counts_pips:
        return Advice(move, Reason.SHEDS_PIPS, play.tile.pips)
    return Advice(move, Reason.BEST_ON_BALANCE)


def _scoring_reason(view: View, play: Play) -> Reason:
    is_count = isinstance(play.board, Line) and play.board.count == play.points
    return Reason.SCORES if is_count and rules_of(view).counts_ends else Reason.SCORES_POINTS


def _facts(view: View, play: Play) -> Iterator[Fact]:
    """What is true of a play, the most telling first."""
    if play.points:
        yield _scoring_reason(view, play), play.points, play.points
    yield from strategy_of(view).facts(view, play)
    is_heaviest = all(move.tile.pips <= play.tile.pips for move in view.legal if move.tile)
    if is_heaviest and rules_of(view).counts_pips:
        yield Reason.HEAVIEST, play.tile.pips, 0
