"""What a seat may know. Sockets, pages, replays, computers and hints all start from here."""

from dataclasses import dataclass

from games.engine.boards import Board
from games.engine.notation import Move, Tile
from games.engine.options import Options
from games.engine.state import Event, Hand, RoundResult, State
from games.engine.variants import rules_of


@dataclass(frozen=True)
class View:
    """An allow-list: a field of `State` reaches nobody until it is copied here."""

    game: str
    length: str
    round: int
    seat: int | None
    turn: int | None
    hand: Hand
    hand_counts: tuple[int, ...]
    pile_count: int
    board: Board
    has_drawn: bool
    legal: tuple[Move, ...]
    events: tuple[Event, ...]
    scores: tuple[int, ...]
    results: tuple[RoundResult, ...]
    shown_hands: tuple[Hand, ...] | None
    winners: tuple[int, ...] | None
    options: Options

    def seen_tiles(self) -> frozenset[Tile]:
        """Every tile of this round's deal whose face this seat has seen."""
        shown = (tile for hand in self.shown_hands or () for tile in hand)
        return frozenset((*self.hand, *shown, *(laid.tile for laid in self.board.laid)))


def view_for(state: State, seat: int | None) -> View:
    """The view from a seat, or a spectator's if `seat` is None."""
    rules = rules_of(state)
    result = state.round_result
    hands_counted = rules.shows_hands and result is not None and bool(result.pips)
    return View(
        game=state.game,
        length=state.length,
        round=state.round,
        seat=seat,
        turn=state.turn,
        hand=() if seat is None else state.hands[seat],
        hand_counts=tuple(len(hand) for hand in state.hands),
        pile_count=len(state.pile),
        board=state.board,
        has_drawn=state.has_drawn,
        legal=rules.legal_moves(state) if seat == state.turn else (),
        events=tuple(
            Event(event.seat, event.move, drew=True) if event.drew and event.seat != seat else event
            for event in state.events
        ),
        scores=state.scores,
        results=state.results,
        # Sorted, because a hand's order tells which of its tiles were drawn.
        shown_hands=tuple(tuple(sorted(hand)) for hand in state.hands) if hands_counted else None,
        winners=state.winners,
        options=state.options,
    )
