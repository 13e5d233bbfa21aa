"""What keeps a process from starting, gathered so that the operator is told all of it at once."""

from typing import NoReturn

NOT_MIGRATED = "The database is not up to date. Run `dominoes migrate` first."

_noted: list[str] = []


def note(sentence: str) -> None:
    if sentence not in _noted:
        _noted.append(sentence)


def is_noted(variable: str) -> bool:
    """Whether this variable was malformed, so that a default now stands in for it."""
    return any(sentence.startswith(f"{variable} ") for sentence in _noted)


def refuse_if_any() -> None:
    if _noted:
        refuse_to_start(*_noted)


def refuse_to_start(*sentences: str) -> NoReturn:
    """Daphne and Celery would turn any exception but `SystemExit` into a traceback."""
    lead = " " if len(sentences) == 1 else "\n- "
    raise SystemExit(lead.join(["Dominoes cannot start:", *sentences])) from None
