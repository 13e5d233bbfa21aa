"""Describing the documented Python names, and finding where a later release breaks them.

`interface.json` was written from the top of a checkout of 3c974ed, by
`PYTHONPATH=. python THIS_FOLDER/interface.py`. That release offered all that d1450d2 did.
"""

import inspect
import json
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import ClassVar, get_origin

FILE = Path(__file__).with_name("interface.json")
MODULES = ("games.engine", "games.bots")
#: The members that the manual of that release shows. Only these are pinned.
DOCUMENTED = {
    "Leaving": "FORFEIT STAND_IN",
    "Line": "ends",
    "Move": "parse",
    "Option": "name values",
    "Record": "from_json options to_json",
    "Review": "accuracy chances cost from_json judgements luck prospects to_json",
    "Rules": """apply count_round counts_rounds deal defaults all_options empty_board ending goals
        hand_size has_drawing highest_half keeps_turn key leaving legal_moves low_score_wins
        match_winners offered opener options plays points_for practice_clock rated score_step
        seats shows_hands sides split start tiles timeout_move with_options""",
    "State": "board options scores",
    "View": "legal options",
}
#: The kinds of parameter that can take each kind's place.
SUCCESSORS = {
    "POSITIONAL_ONLY": {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"},
    "KEYWORD_ONLY": {"KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"},
}


def offered():
    modules = map(import_module, MODULES)
    return {
        f"{module.__name__}.{name}": describe(getattr(module, name))
        for module in modules
        for name in module.__all__
    }


def documented(name, description):
    """Of a class, the manual shows some members. It shows only `Option` being called."""
    if "members" not in description:
        return description
    kept = {key: description[key] for key in ("bases", "abstract")}
    shown = DOCUMENTED.get(name, "").split()
    kept["members"] = {member: description["members"][member] for member in sorted(shown)}
    if name == "Option":
        kept["parameters"] = description["parameters"]
    if name == "Rules":  # It names this hook, but not what the hook is given.
        kept["members"]["opener"] = {}
    return kept


def describe(thing):
    if isinstance(thing, Enum):
        return {"value": thing.value}
    if callable(thing) and not inspect.isclass(thing):
        return {"parameters": _parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    own = [base for base in thing.__mro__ if base.__module__ not in ("builtins", "enum", "abc")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    # A constant that is declared without a value is as much a subclass's duty as a method.
    unset = {
        name
        for base in own
        for name, hint in inspect.get_annotations(base).items()
        if get_origin(hint) is ClassVar and not hasattr(thing, name)
    }
    description = {
        "bases": [base.__name__ for base in thing.__mro__[1:-1] if base.__module__ == "builtins"],
        "abstract": sorted({*getattr(thing, "__abstractmethods__", ()), *unset}),
        "members": {
            name: describe(getattr(thing, name, None))
            for name in sorted(names)
            if not name.startswith("_")
        },
    }
    is_plain_error = issubclass(thing, Exception) and not inspect.isfunction(thing.__init__)
    if is_plain_error or issubclass(thing, Enum):  # Called in Python's own way.
        return description
    return description | {"parameters": _parameters(thing)}


def breaks(name, then, now):
    """A sentence for each way in which code written for `then` could fail with `now`."""
    if now is None:
        yield f"{name} is gone"
        return
    if then.get("value") != now.get("value"):
        yield f"{name} is no longer {then.get('value')!r}"
    if "parameters" in then and "parameters" not in now:
        yield f"{name} can no longer be called"
    elif "parameters" in then:
        yield from _parameter_breaks(name, then["parameters"], now["parameters"])
    for base in set(then.get("bases", ())) - set(now.get("bases", ())):
        yield f"{name} is no longer a {base}"
    for method in set(now.get("abstract", ())) - set(then.get("abstract", ())):
        yield f"{name}'s subclasses must now define {method}"
    for member, description in then.get("members", {}).items():
        yield from breaks(f"{name}.{member}", description, now.get("members", {}).get(member))


def _parameters(function):
    """Each as its name, its kind, and its default's `repr` or None."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def _parameter_breaks(name, then, now):
    left = {parameter: (index, *rest) for index, (parameter, *rest) in enumerate(now)}
    for index, (parameter, kind, default) in enumerate(then):
        if parameter not in left:
            yield f"{name} no longer takes {parameter}"
            continue
        new_index, new_kind, new_default = left.pop(parameter)
        has_moved = kind.startswith("POSITIONAL") and new_index != index
        if has_moved or new_kind not in SUCCESSORS.get(kind, {kind}):
            yield f"{name} takes {parameter} in another way"
        if default not in (None, new_default):
            yield f"{name}'s {parameter} no longer defaults to {default}"
    for parameter, (_, kind, default) in left.items():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} now needs {parameter}"


if __name__ == "__main__":
    pins = {name: documented(name.split(".")[-1], each) for name, each in offered().items()}
    lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in pins.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
