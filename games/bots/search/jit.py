"""Compiles the kernels with Numba, and keeps the machine code between runs."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from inspect import signature
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
import numpy as np

Row = np.ndarray[tuple[int], np.dtype[np.int64]]
Grid = np.ndarray[tuple[int, int], np.dtype[np.int64]]
#: Its 32-bit numbers let the compiler multiply several at once.
Network = np.ndarray[tuple[int], np.dtype[np.int32]]
#: What a network is told about one play.
Features = tuple[int, ...]
FEATURE_COUNT = 32
Function = TypeVar("Function", bound=Callable[..., object])

_PACKAGE = Path(__file__).parents[1]
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_NUMBA_TYPES = {
    int: numba.int64,
    bool: numba.boolean,
    float: numba.float64,
    Row: numba.int64[::1],
    Grid: numba.int64[:, ::1],
    Network: numba.int32[::1],
    Features: numba.types.UniTuple(numba.int64, FEATURE_COUNT),
}


def row(size: int) -> Row:
    return np.zeros(size, np.int64)


def row_of(values: Sequence[int]) -> Row:
    return np.fromiter(values, np.int64, len(values))


def grid(rows: int, columns: int) -> Grid:
    return np.zeros((rows, columns), np.int64)


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _PACKAGE / "__pycache__"
    if home := os.environ.get("DOMINOES_HOME"):
        yield Path(home, "cache")
    with suppress(RuntimeError):  # A service's user may have no home.
        yield Path.home() / ".cache" / "dominoes"


def cache_folder() -> Path | None:
    """Named after the sources in every subfolder: Numba misses a change in a callee's file."""
    sources = b"".join(path.read_bytes() for path in sorted(_PACKAGE.glob("*/**/*.py")))
    for root in _cache_roots():
        folder = root / f"kernels-{hashlib.sha256(sources).hexdigest()[:12]}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            return folder
    return None


_CACHE = cache_folder()


def kernel(function: Function) -> Function:
    """Compile now, for the annotated types, to code that releases the GIL.

    Kernels allocate nothing: callers pass in every array. That lets Numba's reference
    counting be left out, which is slow to compile and slow to run.
    """
    types = tuple(_NUMBA_TYPES[p.annotation] for p in signature(function).parameters.values())
    numba.config.CACHE_DIR = str(_CACHE or "")  # type: ignore[attr-defined]
    return cast(Function, numba.njit(types, cache=bool(_CACHE), **_OPTIONS)(function))
