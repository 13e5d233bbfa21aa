"""A finished match, as stored, held against what its players sent and were shown."""

from itertools import groupby

from games.engine import Record, positions
from tests.support.playouts import hidden_tiles


def audit(stored, players):
    moves = stored["moves"]
    assert stored["phase"] == "finished", f"it is {stored['phase']}: {stored['reason']}"
    assert stored["reason"] in ("went-out", "blocked", "score"), stored["reason"]
    assert not any("timeout" in move["text"] for move in moves), "somebody timed out"

    by_version = list(positions(Record.from_json(stored["record"])))
    for player in players:
        _check_moves(moves, player)
        for version, named in player.named.items():
            hidden = hidden_tiles(by_version[max(version, 0)], player.seat)
            assert named.isdisjoint(map(str, hidden)), f"a hidden tile at version {version}"
        assert player.state["winners"] == stored["winners"], "another winner was shown"

    assert stored["replays_to_position"], "it replays to another position"
    winners = [seat for seat, outcome in enumerate(stored["outcomes"]) if outcome == "win"]
    assert winners == stored["winners"], "the seats' outcomes are not the result"
    settlements = len(players) if stored["rated"] else 0
    assert stored["rating_changes"] == settlements, "it was not settled once"


def _check_moves(moves, player):
    versions = [state["version"] for state in player.states]
    assert versions == sorted(versions), "a position was taken back"
    rounds = {number: list(some) for number, some in groupby(moves, lambda move: move["round"])}
    for state in player.states:
        shown = [(event["seat"], event["move"]) for event in state["events"]]
        kept = [
            (move["seat"], move["text"])
            for move in rounds.get(state["table"]["round"], ())
            if move["version"] <= state["version"]
        ]
        assert shown == kept, "an acknowledged move was lost"
    own = {move["version"] - 1: move["text"] for move in moves if move["seat"] == player.seat}
    if not player.state["clocked"]:
        # The server makes the only move of someone who is away.
        only = {state["version"] for state in player.states if len(state["legal"]) == 1}
        seen = {state["version"] for state in player.states}
        own = {at: move for at, move in own.items() if at in player.sent or at in seen - only}
    assert own == player.sent, "the moves stored are not those sent, once each"
