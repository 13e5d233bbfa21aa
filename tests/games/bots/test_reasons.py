"""Every sentence is checked against the engine and the true hands, over many positions."""

import random
from dataclasses import replace

import pytest

from games.bots import Advice, Reason, advise
from games.bots.advice import advice_for
from games.bots.expert import search_for
from games.bots.reviewer import chance_between_rounds
from games.bots.search.encoding import TILES
from games.engine import DRAW, GAMES, PASS, STOP, TIMEOUT, Ending, Move, rules_of, view_for
from games.engine.notation import CEDE
from games.frames.wording import explain
from tests.games.bots.positions import (
    choices,
    cut_throat_states,
    leads_to_cede,
    live_states,
    spread,
    varied_states,
    with_a_choice,
)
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
        self.next = (self.seat + 1) % self.rules.seats
        self.partner = (self.seat + 2) % 4 if self.rules.has_pairs else None

    def history(self, seat):
        """Each of a seat's plays and passes in this round, with the table before it and after."""
        board = self.rules.empty_board(self.before.round)
        for event in self.before.events:
            move, earlier = event.move, board
            board = board.lay(move.tile, move.place) if move.tile else board
            if event.seat == seat and not event.drew:
                yield move, earlier, board

    def passed_on(self, seat):
        passes = (PASS, TIMEOUT) if self.rules.timeout_lays_tile else (PASS,)
        stuck = (board for move, board, _ in self.history(seat) if move in passes)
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
        return self.scores_points() and self.after.winners == self.rules.side_of(self.seat)

    def only_tile(self):
        return {move.tile for move in self.legal if move.tile} == {self.tile}

    def scores(self):
        return self.after.events[-1].points == self.board.count == self.number > 0

    def scores_points(self):
        return self.after.events[-1].points == self.number > 0

    def shuts_out(self):
        return self.rules.seats == 2 and not self.fitting(self.theirs)

    def denies_fives(self):
        replies = self.rules.plays(self.board, 1 - self.seat, self.unseen)
        boards = (self.board.lay(reply.tile, reply.place) for reply in replies)
        return self.before.game == "all-fives" and not any(map(self.rules.points_for, boards))

    def denies_next(self):
        can_draw = self.rules.may_draw(self.after)
        hands = list(self.after.hands)
        hands[self.next] += self.after.pile if can_draw else ()
        state = replace(self.after, hands=tuple(hands), turn=self.next)
        replies = self.rules.plays(self.board, self.next, hands[self.next])
        scored = (self.rules.make(state, self.next, reply).events[-1].points for reply in replies)
        return self.rules.counts_ends and not any(scored)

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
        return self.rules.counts_pips and self.tile.pips == self.number

    def must_lead(self):
        dealt = self.theirs + self.before.hands[self.seat]
        doubles = [tile for tile in dealt if tile.is_double]
        tops = self.tile in (doubles or dealt) and all(
            tile.pips <= self.tile.pips for tile in doubles or dealt
        )
        return tops and self.legal == (self.move,) and len(self.board.laid) == 1

    def blocks_to_win(self):
        return self.rules.has_pairs and self.should_win_block()

    def blocks_lightest(self):
        return not self.rules.has_pairs and self.should_win_block()

    def should_win_block(self):
        """The search's own deals, which assume nothing of how anyone plays, are the judge."""
        search = search_for(view_on_turn(self.before), 0)
        search.choices, won = search.choices[:0], 0
        for deal in search.deal(200)[0].tolist():
            hands = [hand * (seat == self.seat) for seat, hand in enumerate(self.before.hands)]
            for owner, code in zip(search.owners, deal[search.view.pile_count :], strict=True):
                hands[owner] += (TILES[code],)
            result = self.rules.apply(replace(self.before, hands=tuple(hands)), self.move)
            assert result.round_result.ending == Ending.BLOCKED
            won += result.round_result.winner in self.rules.side_of(self.seat)
        return self.after.round_result.ending == Ending.BLOCKED and won > 100

    def next_passed(self):
        return self.ends <= self.passed_on(self.next)

    def shuts_out_next(self):
        return not self.fitting(self.before.hands[self.next])

    def opponent_passed(self):
        passes = map(self.passed_on, self.rules.opponents_of(self.seat))
        return self.number in self.ends & set().union(*passes)

    def partner_led(self):
        lead = next(event for event in self.before.events if event.move != CEDE)
        led_it = (lead.seat, lead.move.tile) == (self.partner, (self.number, self.number))
        return led_it and self.number in self.ends

    def partner_opened(self):
        return self.number in self.ends and any(
            move.tile and move.place in (None, place) and end == self.number
            for move, _, board in self.history(self.partner)
            for place, end in board.ends.items()
        )

    def covers_for(self, seat):
        was_open = self.number in self.before.board.ends.values()
        return was_open and self.number in self.passed_on(seat) - self.ends

    def covers_for_partner(self):
        return self.covers_for(self.partner)

    def on_love(self):
        assert self.rules.in_force["scoring"] == "six-love"
        [seat] = (seat for seat, score in enumerate(self.before.scores) if not score)
        return seat

    def helps_love(self):
        chance = chance_between_rounds(view_for(self.before, self.seat))
        return self.covers_for(self.on_love()) and chance < 1 / self.rules.seats

    def keeps_on_love(self):
        return self.number in self.ends & self.passed_on(self.on_love())

    def no_double_to_lead(self):
        return self.move == CEDE and not any(tile.is_double for tile in self.rest)

    def partner_leads_best(self):
        return self.move == CEDE and self.after.turn == self.partner

    def best_on_balance(self):
        return not self.rules.counts_pips


def is_true(state, advice):
    return getattr(Facts(state, advice), advice.reason.name.lower())()


def test_every_reason_is_true_whenever_it_is_given():
    rng, given = random.Random(0), set()
    states = list(cut_throat_states())
    for game in GAMES:
        states += live_states(game, {"duel": 20, "all-fives": 12}.get(game, 3))
        states += varied_states(game, 24 if game in ("partners", "mexican-train") else 10)
    for state in states + leads_to_cede(12):
        view = view_on_turn(state)
        move = CEDE if CEDE in view.legal else rng.choice(view.legal)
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
