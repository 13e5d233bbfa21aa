"""The positions that the rules and the strategy guide show, by the names their templates use."""

from dominoes_site.pages.positions import Position, dealt, played_out

_choice = dealt("duel", ["6-6 6-1 5-1 5-0 4-2 3-2 2-0", "6-3 5-3"]).after(
    "6-6 6-3@right 6-1@left 5-3@right"
)

_drawn = dealt(
    "draw", ["5-3 5-1 6-5 5-0 3-2 6-3 2-2", "6-4 4-1 4-4 2-0 2-1 6-2 1-0"], pile="4-2 6-0 3-1"
).after("5-3 draw draw draw 3-1@right")

_lone = dealt("all-fives", ["4-1 6-1 6-3 3-3", "4-4 4-2 5-4 2-2"]).after("4-1")
_spinner = _lone.after("4-4@left")
_arm = _spinner.after("6-1@right 4-2@left 6-3@right 5-4@up")

_marked = dealt("mexican-train", ["12-5 5-5 7-5", "", "12-9", "12-3"]).after(
    "12-5@0 draw pass 12-9@2 12-3@mexican"
)

_last_six = dealt("duel", ["6-5 6-4 3-2 6-1 6-0 5-2 4-3", "6-6 5-4 6-3 6-2 1-0"]).after(
    "6-6 6-5@right 5-4@right 6-4@right 6-3@right 3-2@right 6-2@right 6-1@right 1-0@right"
)

BY_GAME: dict[str, dict[str, Position]] = {
    "duel": {
        "choice": _choice,
        "on_left": _choice.after("5-1@left"),
        "on_right": _choice.after("5-1@right"),
        "blocked": played_out("duel", seed=25),
    },
    "draw": {
        "choice": _choice,
        "drawn": _drawn,
        "went_out": played_out("draw", seed=30),
        "blocked": played_out("draw", seed=25),
    },
    "all-fives": {
        "choice": _choice,
        "lone": _lone,
        "spinner": _spinner,
        "arm": _arm,
        "doubles": _arm.after("3-3@right 2-2@left"),
        "went_out": played_out("all-fives", seed=30),
    },
    "mexican-train": {
        "marked": _marked,
        "open_double": _marked.after("5-5@0"),
        "covered": _marked.after("5-5@0 7-5@0"),
        "went_out": played_out("mexican-train", seed=16),
    },
}

STRATEGY: dict[str, Position] = {
    "drawn": _drawn,
    "squeezed": _drawn.after("5-1@right"),
    "last_six": _last_six,
    "locked": _last_six.after("6-0@right" + " draw" * len(_last_six.state.pile)),
    "blocked": played_out("draw", seed=25),
}

#: The tiles that stand for each game on the home page.
EMBLEMS: dict[str, tuple[str, ...]] = {
    "duel": ("6-6", "5-3"),
    "draw": ("2-1", "4-2", "6-3"),
    "all-fives": ("3-2", "5-5", "4-1"),
    "mexican-train": ("9-4", "12-12", "10-7"),
}
