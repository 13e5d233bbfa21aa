"""Reviews a match from one seat, by what that seat could know at the time."""

from collections.abc import Callable, Container
from itertools import pairwise
from math import exp
from statistics import fmean

from games.bots.advice import advice_for
from games.bots.loader import load_search
from games.bots.plays import distinct_moves, effect_of, seat_of
from games.bots.registry import strategy_of
from games.bots.reviews import Estimate, Grade, Judgement, Prospect, Review
from games.engine import DRAW, Event, Move, Record, View, positions, rules_of, view_for

#: A loss counts only if it is this many standard errors, and then shows again on fresh deals.
BEYOND_NOISE = 3.0
CONFIRMED = 2.0
#: The least loss for each mark, in a match of one round.
MARKS = ((0.20, Grade.BLUNDER), (0.10, Grade.MISTAKE), (0.05, Grade.INACCURACY))
#: In a match of one round, a choice that loses this much is 1/e accurate.
ACCURACY_SCALE = 0.15
DIGITS = 4


def review_match(
    record: Record, seat: int, progress: Callable[[int, int], None], skip: Container[int] = ()
) -> Review:
    """The same record always gives the same review. `progress` gets (positions done, total).

    Moves made at the positions in `skip` were someone else's, and are not judged.
    """
    if seat not in range(rules_of(record).seats):
        raise ValueError(f"{record.game} has no seat {seat}")
    views = [view_for(state, seat) for state in positions(record)]
    events = [*(_event_between(*pair) for pair in pairwise(views)), None]
    chances, judgements, prospects = [], [], {}
    for index, (view, event) in enumerate(zip(views, events, strict=True)):
        chance, estimates = _assess(view, index)
        chances.append(round(chance, DIGITS))
        if estimates:
            is_judged = event and event.move.kind != "timeout" and index not in skip
            judgement = _judge(view, index, event.move, estimates) if event and is_judged else None
            judgements += [judgement] if judgement else []
            prospects[index] = _prospects(view, estimates, judgement)
        progress(index + 1, len(views))
    deal_luck = draw_luck = 0.0
    for index, (before, after) in enumerate(pairwise(views)):
        gain, event = chances[index + 1] - chances[index], events[index]
        if after.round > before.round:
            deal_luck += gain
        elif event and event.seat == seat and event.move == DRAW:
            draw_luck += gain
    scores = [_accuracy(views[judgement.position], judgement.loss) for judgement in judgements]
    return Review(
        seat=seat,
        chances=tuple(chances),
        judgements=tuple(judgements),
        accuracy=round(fmean(scores), 1) if scores else None,
        deal_luck=round(deal_luck, DIGITS),
        draw_luck=round(draw_luck, DIGITS),
        prospects=prospects,
    )


def _samples(view: View) -> int:
    tuning = strategy_of(view).tuning
    if tuning is None:
        raise ValueError(f"{view.game} has no search")
    return tuning.review_samples


def _accuracy(view: View, loss: float) -> float:
    return 100 * exp(-loss / (ACCURACY_SCALE * strategy_of(view).stake(view)))


def _event_between(before: View, after: View) -> Event | None:
    """None for a deal or a forfeit."""
    return after.events[-1] if len(after.events) > len(before.events) else None


def _assess(view: View, index: int) -> tuple[float, dict[Move, Estimate]]:
    """The seat's chance and, if it has a real choice, each move's."""
    if view.turn is None:
        return chance_between_rounds(view), {}
    moves, count = distinct_moves(view), _samples(view)
    if len(moves) < 2:
        return load_search().estimate(view, [], index, count // 4, even=True)[0].chance, {}
    estimates = load_search().estimate(view, moves, index, count, even=True)
    return max(each.chance for each in estimates), dict(zip(moves, estimates, strict=True))


def _judge(view: View, index: int, played: Move, estimates: dict[Move, Estimate]) -> Judgement:
    same, best = _same_choice(view, played, estimates), _best(estimates)
    grade, loss = _grade(view, estimates[best], estimates[same])
    if loss and not _confirmed(view, index, best, same):
        return Judgement(index, played, Grade.GOOD)
    is_marked = grade not in (Grade.BEST, Grade.GOOD)
    better = advice_for(view, best, [played], searched=True) if is_marked else None
    return Judgement(index, played, grade, loss, better)


def _prospects(
    view: View, estimates: dict[Move, Estimate], judgement: Judgement | None
) -> tuple[Prospect, ...]:
    best = estimates[_best(estimates)]
    grades = {move: _grade(view, best, estimate)[0] for move, estimate in estimates.items()}
    if judgement:
        grades[_same_choice(view, judgement.played, estimates)] = judgement.grade
    choices = {move: _same_choice(view, move, estimates) for move in sorted(view.legal)}
    prospects = (
        Prospect(move, round(estimates[same].chance, DIGITS), grades[same])
        for move, same in choices.items()
    )
    return tuple(sorted(prospects, key=lambda prospect: -prospect.chance))


def _best(estimates: dict[Move, Estimate]) -> Move:
    return max(estimates, key=lambda move: estimates[move].chance)


def _same_choice(view: View, move: Move, estimates: dict[Move, Estimate]) -> Move:
    effect = effect_of(view, move)
    return next(other for other in estimates if effect_of(view, other) == effect)


def _grade(view: View, best: Estimate, chosen: Estimate) -> tuple[Grade, float]:
    """With the chance that is lost, which is 0 if it could be noise."""
    loss = round(best.chance - chosen.chance, DIGITS)
    if not loss:
        return Grade.BEST, 0.0
    if not best.beats(chosen, BEYOND_NOISE):
        return Grade.GOOD, 0.0
    stake = strategy_of(view).stake(view)
    return next((grade for least, grade in MARKS if loss >= least * stake), Grade.GOOD), loss


def _confirmed(view: View, index: int, best: Move, played: Move) -> bool:
    """Asks the opponent model that hints use, so that a move aimed at a weak opponent stands."""
    seed, count = -1 - index, _samples(view)
    better, worse = load_search().estimate(view, [best, played], seed, count, even=False)
    return better.beats(worse, CONFIRMED)


def chance_between_rounds(view: View) -> float:
    """Of the match, between equals. A draw or a shared win counts as the side's share of it."""
    if view.winners is None:
        return strategy_of(view).chance(view)
    sides = rules_of(view).sides
    best = [side for side in sides if side[0] in view.winners] or sides
    return any(seat_of(view) in side for side in best) / len(best)
