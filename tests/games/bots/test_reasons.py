"""Every sentence is checked against the engine and the true hands, over many positions."""

import random
from dataclasses import replace

import pytest

from games.bots import Advice, Reason, advise
from games.bots.advice import advice_for
from games.bots.expert import search_for
from games.bots.search.encoding import TILES
from games.engine import DRAW, GAMES, PASS, STOP, Ending, Move, rules_of
from games.frames.wording import explain
from tests.games.bots.positions import choices, live_states, spread, varied_states, with_a_choice
from tests.support.playouts import view_on_turn


class Facts:
    """One method for each reason: whether its sentence is true of a move."""

    def __init__(self, state, advice):
        self.rules, self.before, self.seat = rules_of(state), state, state.turn
        self.move, self.number, self.tile = advice.move, advice.number, advice.move.tile
        self.legal = self.rules.legal_moves(state)
        self.after = self.rules.apply(state, advice.move)
        self.board, self.rest = self.after.board, self.after.hands[self.seat]
        others = (hand for seat, hand in enumerate(state.hands) if seat != self.seat)
        self.theirs = tuple(tile for hand in others for tile in hand)
        self.unseen = self.theirs + state.pile
        self.ends = set(self.board.ends.values())
        self.next, self.partner = (self.seat + 1) % self.rules.seats, (self.seat + 2) % 4

    def history(self, seat):
        """Each of a seat's moves in this round, with the table before it and after."""
        board = self.rules.empty_board(self.before.round)
        for event in self.before.events:
            move, earlier = event.move, board
            board = board.lay(move.tile, move.place) if move.tile else board
            if event.seat == seat:
                yield move, earlier, board

    def passed_on(self, seat):
        stuck = (board for move, board, _ in self.history(seat) if not move.tile)
        numbers = {end for board in stuck for end in board.ends.values()}
        assert all(numbers.isdisjoint(tile) for tile in self.before.hands[seat])
        return numbers

    def fitting(self, tiles):
        return {move.tile for move in self.rules.plays(self.board, self.seat, tiles)}

    def has_run(self, end, tiles, length):
        return not length or any(
            self.has_run(tile.other_half(end), tiles - {tile}, length - 1)
            for tile in tiles
            if end in tile
        )

    def must_draw(self):
        return self.legal == (DRAW,)

    def must_pass(self):
        return self.legal == (PASS,)

    def goes_out(self):
        return not self.rest and self.after.turn is None

    def wins_match(self):
        return self.scores() and self.after.winners == (self.seat,)

    def only_tile(self):
        return {move.tile for move in self.legal if move.tile} == {self.tile}

    def scores(self):
        return self.after.events[-1].points == self.board.count == self.number > 0

    def shuts_out(self):
        return self.rules.seats == 2 and not self.fitting(self.theirs)

    def denies_fives(self):
        replies = self.rules.plays(self.board, 1 - self.seat, self.unseen)
        boards = (self.board.lay(reply.tile, reply.place) for reply in replies)
        return self.before.game == "all-fives" and not any(map(self.rules.points_for, boards))

    def owns_end(self):
        holders = {tile for tile in self.rest + self.unseen if self.number in tile}
        return self.number in self.board.ends.values() and holders and holders <= set(self.rest)

    def sheds_double(self):
        return self.tile.high == self.tile.low

    def follows_up(self):
        return len(self.fitting(self.rest)) == self.number > 0

    def keeps_suits(self):
        return set().union(*self.rest) == set().union(*self.before.hands[self.seat])

    def fewest_replies(self):
        return len(self.fitting(self.unseen)) == self.number > 0

    def lifts_marker(self):
        return self.seat in self.before.board.markers and self.seat not in self.board.markers

    def double_and_cover(self):
        return self.after.turn == self.seat and self.rules.legal_moves(self.after)[0].tile

    def starts_run(self):
        end = self.board.ends[str(self.seat)]
        on_own = self.move.place == str(self.seat)
        return on_own and self.has_run(end, set(self.rest), self.number - 1)

    def keeps_run(self):
        end, hand = self.board.ends[str(self.seat)], set(self.rest)
        return self.move.place != str(self.seat) and self.has_run(end, hand, self.number)

    def stops_run(self):
        return self.move == STOP and self.rest == self.before.hands[self.seat]

    def sheds_blank(self):
        return self.tile == (0, 0) and self.number == self.before.options["double_blank"] == 50

    def heaviest(self):
        return self.sheds_pips() and self.number == max(
            move.tile.pips for move in self.legal if move.tile
        )

    def sheds_pips(self):
        return self.tile.pips == self.number

    def must_lead(self):
        dealt = self.theirs + self.before.hands[self.seat]
        doubles = [tile for tile in dealt if tile.is_double]
        tops = self.tile in (doubles or dealt) and all(
            tile.pips <= self.tile.pips for tile in doubles or dealt
        )
        return tops and self.legal == (self.move,) and len(self.board.laid) == 1

    def blocks_to_win(self):
        """The search's own deals, which assume nothing of how anyone plays, are the judge."""
        search = search_for(view_on_turn(self.before), 0)
        search.choices, won = search.choices[:0], 0
        for deal in search.deal(200)[0].tolist():
            hands = [() if seat != self.seat else self.before.hands[seat] for seat in range(4)]
            for owner, code in zip(search.owners, deal[search.view.pile_count :], strict=True):
                hands[owner] += (TILES[code],)
            result = self.rules.apply(replace(self.before, hands=tuple(hands)), self.move)
            assert result.round_result.ending == Ending.BLOCKED
            won += result.round_result.winner in (self.seat, self.partner)
        return self.after.round_result.ending == Ending.BLOCKED and won > 100

    def next_passed(self):
        return self.ends <= self.passed_on(self.next)

    def shuts_out_next(self):
        return not self.fitting(self.before.hands[self.next])

    def opponent_passed(self):
        passes = map(self.passed_on, self.rules.opponents_of(self.seat))
        return self.number in self.ends & set().union(*passes)

    def partner_led(self):
        lead = self.before.events[0]
        led_it = (lead.seat, lead.move.tile) == (self.partner, (self.number, self.number))
        return led_it and self.number in self.ends

    def partner_opened(self):
        return self.number in self.ends and any(
            move.tile and move.place in (None, place) and end == self.number
            for move, _, board in self.history(self.partner)
            for place, end in board.ends.items()
        )

    def covers_for_partner(self):
        was_open = self.number in self.before.board.ends.values()
        return was_open and self.number in self.passed_on(self.partner) - self.ends


def is_true(state, advice):
    return getattr(Facts(state, advice), advice.reason.name.lower())()


def test_every_reason_is_true_whenever_it_is_given():
    rng, given = random.Random(0), set()
    for game in GAMES:
        states = live_states(game, {"duel": 20, "all-fives": 12}.get(game, 3))
        for state in states + (
            varied_states(game, 24) if game in ("partners", "mexican-train") else []
        ):
            view = view_on_turn(state)
            move = rng.choice(view.legal)
            for rivals in (view.legal, [rng.choice(view.legal)]):
                advice = advice_for(view, move, rivals)
                assert is_true(state, advice), (advice, state)
                given.add(advice.reason)
    assert given == set(Reason) - {Reason.PLAYS_OUT_BEST}


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_gives_a_true_reason(game):
    for state in choices(game, 12) + spread(with_a_choice(varied_states(game, 24)), 12):
        advice = advise(view_on_turn(state), random.Random(0))
        assert advice.reason == Reason.PLAYS_OUT_BEST or is_true(state, advice)


def test_each_reason_has_its_own_short_sentence():
    sentences = {explain(Advice(DRAW, reason, 5)) for reason in Reason}
    assert len(sentences) == len(Reason)
    assert all(text.endswith(".") and len(text) < 80 and "%" not in text for text in sentences)


def test_a_sentence_quotes_its_number_in_good_grammar():
    advice = Advice(Move.parse("1-0@left"), Reason.SHEDS_PIPS, 1)
    assert explain(advice) == "It takes 1 pip out of your hand."
    assert explain(replace(advice, number=9)) == "It takes 9 pips out of your hand."


def test_a_sentence_names_a_suit_as_players_do():
    advice = Advice(Move.parse("6-1@left"), Reason.PARTNER_LED, 6)
    assert explain(advice) == "Your partner led sixes, and it leaves that number open."
    assert "led blanks," in explain(replace(advice, number=0))
    assert "led nines," in explain(replace(advice, number=9))
