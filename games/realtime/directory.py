"""Which web process listens to which topics, as far as they have announced it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

#: How often a web process announces all of its topics. It announces a new one at once.
ROLL_CALL_SECONDS = 2.0
#: With no roll call for this long, a process has gone, or else this one has been cut off.
SILENCE_SECONDS = 5.0


@dataclass
class _Peer:
    heard_at: float
    topics: set[str] = field(default_factory=set)


class Directory:
    """Times are seconds on any steady clock."""

    def __init__(self) -> None:
        self._peers: dict[str, _Peer] = {}
        self._complete_from = self._complete_until = -float("inf")

    def note(self, channel: str, topics: Iterable[str], is_whole: bool, now: float) -> set[str]:
        """Take in an announcement, and give the topics that are new for that channel."""
        peer, topics = self._peers.setdefault(channel, _Peer(now)), set(topics)
        new = topics - peer.topics
        peer.heard_at, peer.topics = now, topics if is_whole else peer.topics
        peer.topics |= new
        if is_whole:
            if now > self._complete_until:
                # By then every other process has had its turn.
                self._complete_from = now + ROLL_CALL_SECONDS * 1.25
            self._complete_until = now + SILENCE_SECONDS
            lately = now - SILENCE_SECONDS
            self._peers = {key: one for key, one in self._peers.items() if one.heard_at > lately}
        return new

    def is_complete(self, now: float) -> bool:
        return self._complete_from <= now <= self._complete_until

    def channels_for(self, topic: str) -> list[str]:
        return [channel for channel, peer in self._peers.items() if topic in peer.topics]
