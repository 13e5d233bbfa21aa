from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    """What to play. The command's flags say what each field means."""

    matches: int
    pace: float
    seconds: float
    game: str
    length: str
    idle: int
    spectators: int
    stored: int
    waiting: int
    from_round: int
    new_sockets: bool
    bystander: bool
    visitors: int
    entrants: int
