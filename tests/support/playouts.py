"""Seeded random matches, played on the engine alone."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from games.engine import GAMES, TIMEOUT, OptionError, Record, RoundRecord, view_for

RULE_CASES_FILE = Path(__file__).parent.parent / "games" / "engine" / "rule-cases.jsonl"
RULE_CASES = {
    case["name"]: case
    for path in sorted(RULE_CASES_FILE.parent.glob("*-cases.jsonl"), reverse=True)
    for case in map(json.loads, path.read_text().splitlines())
}


def random_deal(rules, round_number, rng):
    tiles = list(rules.tiles(round_number))
    rng.shuffle(tiles)
    return rules.split(tiles)


def random_rules(game, seed):
    """The game with some of its options chosen at random. Seed 0 chooses none."""
    rng, rules = random.Random(f"options {seed}"), GAMES[game]
    while seed:
        some = (option for option in rules.offered if rng.random() < 0.5)
        chosen = {option.name: rng.choice(option.values) for option in some}
        # Long matches would only slow the suites down.
        if "rounds" in chosen:
            chosen["rounds"] = rng.randint(1, 2)
        if "target" in chosen:
            chosen["target"] = rng.randint(1, 120)
        with suppress(OptionError):
            chosen_rules = rules.with_options(chosen)
            # Six-love is won only by a run of wins, so a high target would never be reached.
            if chosen_rules.in_force.get("scoring") in ("six-love", "batida", "rounds"):
                return rules.with_options(chosen | {"target": rng.randint(1, 4)})
            return chosen_rules
    return rules


def random_record(game, seed, length="quick", timeout_rate=0.0):
    """A whole match of random legal moves. `games.engine.positions` walks through it."""
    rules, rng = GAMES[game] if isinstance(game, str) else game, random.Random(seed)
    state, rounds = rules.start(length), []
    while state.winners is None:
        deal, moves = random_deal(rules, state.round + 1, rng), []
        state = rules.deal(state, deal)
        while state.turn is not None:
            timed_out = rng.random() < timeout_rate
            moves.append(TIMEOUT if timed_out else rng.choice(rules.legal_moves(state)))
            state = rules.apply(state, moves[-1])
            assert len(moves) < 1000, "the round does not end"
        rounds.append(RoundRecord(deal, tuple(moves)))
        assert len(rounds) < 200, "the match does not end"
    return Record(rules.key, state.length, tuple(rounds), options=rules.options)


def hidden_tiles(state, seat):
    """The tiles that the rules keep from `seat`, worked out without the engine's view."""
    counted = state.round_result is not None and state.round_result.ending != "target"
    if counted and state.game != "duel":
        return set(state.pile)
    others = (hand for other, hand in enumerate(state.hands) if other != seat)
    return {*state.pile, *(tile for hand in others for tile in hand)}


def reshuffle_hidden(state, seat, rng):
    """The same position as far as `seat` knows, with every hidden tile moved at random."""
    hidden = sorted(hidden_tiles(state, seat))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(tiles):
        return tuple(swap.get(tile, tile) for tile in tiles)

    return replace(
        state,
        hands=tuple(map(swapped, state.hands)),
        pile=swapped(state.pile),
        events=tuple(
            event._replace(drawn_tile=swap.get(event.drawn_tile, event.drawn_tile))
            for event in state.events
        ),
    )


def view_on_turn(state):
    return view_for(state, state.turn)
