"""Duel: one round for two, in which the other hand is never shown."""

from games.engine.line_rules import LineRules
from games.engine.notation import total_pips
from games.engine.state import Hand, State


class Duel(LineRules):
    key = "duel"
    rated = True
    seats = 2
    highest_half = 6
    hand_size = 7
    shows_hands = False
    practice_clock = True

    def opener(self, state: State, hands: tuple[Hand, ...]) -> int:
        return hands.index(max(hands, key=self.claim_to_open))

    @staticmethod
    def claim_to_open(hand: Hand) -> tuple[int, int, tuple[int, int]]:
        """The highest double, then the pip total, then the heaviest tile."""
        return (
            max((tile.high for tile in hand if tile.is_double), default=-1),
            total_pips(hand),
            max((tile.pips, tile.high) for tile in hand),
        )
