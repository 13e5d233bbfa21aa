"""What is true of a play on a line, and a player could check from their own seat."""

from collections.abc import Iterator

from games.bots.line.knowledge import Knowledge, can_draw
from games.bots.line.replies import reply_points
from games.bots.plays import Play, unseen_tiles
from games.bots.reasons import Fact, Reason
from games.engine import Line, View


def next_player_facts(known: Knowledge, play: Play) -> Iterator[Fact]:
    """Only of a next player whom the seat plays against."""
    view, line, seat = known.view, play.board, (known.seat + 1) % known.rules.seats
    assert isinstance(line, Line)
    if seat not in known.rivals:
        return
    ends = set(line.ends.values())
    if ends <= known.passed_on[seat]:
        yield Reason.NEXT_PASSED, 0, 0
    elif not known.replies(seat, ends):
        yield Reason.SHUTS_OUT_NEXT, 0, 0
    tiles = known.unseen if can_draw(view) else known.possible[seat]
    if known.rules.counts_ends and not any(reply_points(view, line, seat, tiles)):
        yield Reason.DENIES_NEXT, 0, 0


def teamwork_facts(known: Knowledge, play: Play) -> Iterator[Fact]:
    view, ends = known.view, set(play.board.ends.values())
    has_partner = known.rules.has_pairs and known.ally is not None
    allys_passes = set() if known.ally is None else known.passed_on[known.ally]
    covered = (set(view.board.ends.values()) - ends) & allys_passes
    kept = sorted(ends & known.allys_numbers) if has_partner else []
    if covered and not has_partner:
        yield Reason.HELPS_LOVE, min(covered), 0
    if known.on_love in known.rivals and (lacked := ends & known.passed_on[known.on_love]):
        yield Reason.KEEPS_ON_LOVE, min(lacked), len(lacked)
    for number in kept:
        lead = next(event for event in view.events if event.move.tile)
        if (lead.seat, lead.move.tile) == (known.ally, (number, number)):
            yield Reason.PARTNER_LED, number, 0
    if lacked := ends & {number for seat in known.rivals for number in known.passed_on[seat]}:
        yield Reason.OPPONENT_PASSED, min(lacked), len(lacked)
    if covered and has_partner:
        yield Reason.COVERS_FOR_PARTNER, min(covered), 0
    if kept:
        yield Reason.PARTNER_OPENED, kept[0], len(kept)


def hand_facts(view: View, play: Play) -> Iterator[Fact]:
    """What is true of a play on a line, whoever holds the tiles that the seat has not seen."""
    ends, unseen = set(play.board.ends.values()), unseen_tiles(view)
    for end in sorted(play.opened):
        if any(end in tile for tile in play.rest) and not any(end in tile for tile in unseen):
            yield Reason.OWNS_END, end, 0
    if play.tile.is_double:
        yield Reason.SHEDS_DOUBLE, 0, 0
    if follow_ups := sum(not ends.isdisjoint(tile) for tile in play.rest):
        yield Reason.FOLLOWS_UP, follow_ups, follow_ups
    if all(any(half in tile for tile in play.rest) for half in play.tile):
        yield Reason.KEEPS_SUITS, 0, 0
    fitting = sum(not ends.isdisjoint(tile) for tile in unseen)
    if 0 < fitting <= len(unseen) / 2:
        yield Reason.FEWEST_REPLIES, fitting, len(unseen) - fitting
