"""Limits on sockets, all far above what a fast player does."""

from dataclasses import dataclass

#: A longer message is refused. A frame longer than the second limit closes the socket unread.
LARGEST_MESSAGE_BYTES = 1024
LARGEST_FRAME_BYTES = 64 * 1024
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 60
#: Read from a socket and not yet handled. Any more are dropped.
WAITING_MESSAGES = 2 * MESSAGE_BURST
SOCKETS_A_PLAYER = 20
#: For visitors with neither account nor guest session, counted in each process.
SOCKETS_AN_ADDRESS = 200


@dataclass
class TokenBucket:
    checked_at: float
    tokens: float = MESSAGE_BURST

    def take(self, now: float) -> bool:
        refill = (now - self.checked_at) * MESSAGES_A_SECOND
        self.tokens, self.checked_at = min(MESSAGE_BURST, self.tokens + refill), now
        if self.tokens < 1:
            return False
        self.tokens -= 1
        return True

    def skip_to(self, now: float) -> None:
        """Earn nothing while a message is handled, or a slow server would let a flood pass."""
        self.checked_at = now

    def pay_for_move(self) -> None:
        """The move itself and one more, as fast play needs its `ready` and `rematch` as fast."""
        self.tokens += 2
