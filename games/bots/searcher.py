"""The child process of `games.bots.apart`. It runs the expert's search until its input ends.

It reads pickles: a function that adds the site's own games, and then one `Question` after another.
It writes whether its compiled code is cached, and then an `Answer` to each as soon as it has one.
"""

import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from games.bots import expert
from games.bots.apart import Answer, Question, describe
from games.bots.search.jit import cache_folder
from games.engine import GAMES

# Whatever a site's own games print must not get in among the answers.
_output, _writing = sys.stdout.buffer, threading.Lock()


def main() -> None:
    sys.stdout = sys.stderr
    add_games: Callable[[], None] = pickle.load(sys.stdin.buffer)
    _write(cache_folder() is not None)
    # Kernels release the GIL, so a move need not wait for a review.
    with ThreadPoolExecutor() as threads, suppress(EOFError):
        while True:
            question: Question = pickle.load(sys.stdin.buffer)
            if question.view.game not in GAMES:
                add_games()
            threads.submit(_answer, question)


def _answer(question: Question) -> None:
    try:
        result = getattr(expert, question.function)(question.view, *question.arguments)
        _write(Answer(question.number, result))
    except Exception as error:
        _write(Answer(question.number, failure=describe(error)))


def _write(message: object) -> None:
    with _writing:
        _output.write(pickle.dumps(message))
        _output.flush()
