"""Every sentence is checked against the engine and the true hands, over many positions."""

import random
from dataclasses import replace

import pytest

from games.bots import Advice, Reason, advise
from games.bots.advice import advice_for
from games.engine import DRAW, GAMES, PASS, Move
from games.frames.reasons import explain
from tests.games.bots.positions import choices, live_states
from tests.support.playouts import view_on_turn


class Facts:
    """One method for each reason: whether its sentence is true of a move."""

    def __init__(self, state, advice):
        self.rules, self.before, self.seat = GAMES[state.game], state, state.turn
        self.move, self.number, self.tile = advice.move, advice.number, advice.move.tile
        self.legal = self.rules.legal_moves(state)
        self.after = self.rules.apply(state, advice.move)
        self.board, self.rest = self.after.board, self.after.hands[self.seat]
        others = (hand for seat, hand in enumerate(state.hands) if seat != self.seat)
        self.theirs = tuple(tile for hand in others for tile in hand)
        self.unseen = self.theirs + state.pile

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
        return {move.tile for move in self.legal} == {self.tile}

    def scores(self):
        return self.after.events[-1].points == self.board.count == self.number > 0

    def shuts_out(self):
        return not self.fitting(self.theirs)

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

    def heaviest(self):
        return self.sheds_pips() and self.number == max(move.tile.pips for move in self.legal)

    def sheds_pips(self):
        return self.tile.pips == self.number


def is_true(state, advice):
    return getattr(Facts(state, advice), advice.reason.name.lower())()


def test_every_reason_is_true_whenever_it_is_given():
    rng, given = random.Random(0), set()
    for game in GAMES:
        for state in live_states(game, {"duel": 20, "all-fives": 12}.get(game, 3)):
            view = view_on_turn(state)
            move = rng.choice(view.legal)
            for rivals in (view.legal, [rng.choice(view.legal)]):
                advice = advice_for(view, move, rivals)
                assert is_true(state, advice), (advice, state)
                given.add(advice.reason)
    assert given == set(Reason) - {Reason.PLAYS_OUT_BEST}


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_gives_a_true_reason(game):
    for state in choices(game, 12):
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
