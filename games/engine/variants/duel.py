"""Duel: one round, and the other hand is never shown."""

from games.engine.line_rules import TwoHanded
from games.engine.state import Hand
from games.engine.tiles import total_pips


class Duel(TwoHanded):
    key = "duel"
    rated = True
    shows_hands = False
    practice_clock = True

    def opener(self, round_number: int, hands: tuple[Hand, ...]) -> int:
        return hands.index(max(hands, key=self.claim_to_open))

    @staticmethod
    def claim_to_open(hand: Hand) -> tuple[int, int, tuple[int, int]]:
        """The highest double, then the pip total, then the heaviest tile."""
        return (
            max((tile.high for tile in hand if tile.is_double), default=-1),
            total_pips(hand),
            max((tile.pips, tile.high) for tile in hand),
        )
