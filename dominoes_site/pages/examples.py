"""The positions that the strategy guide shows, by the names that its template uses."""

from functools import cache

from games.catalogue import draw, duel
from games.catalogue.teaching import Position, dealt


@cache
def for_strategy() -> dict[str, Position]:
    drawn = draw.examples()["drawn"]
    last_six = dealt(duel.RULES, ["6-5 6-4 3-2 6-1 6-0 5-2 4-3", "6-6 5-4 6-3 6-2 1-0"]).after(
        "6-6 6-5@right 5-4@right 6-4@right 6-3@right 3-2@right 6-2@right 6-1@right 1-0@right"
    )
    return {
        "drawn": drawn,
        "squeezed": drawn.after("5-1@right"),
        "last_six": last_six,
        "locked": last_six.after("6-0@right" + " draw" * len(last_six.state.pile)),
        "blocked": draw.examples()["blocked"],
    }
