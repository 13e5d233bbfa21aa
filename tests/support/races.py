import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def race(*actions, expected=()):
    """Run the actions at once, each on a real thread with its own connection.

    Gives each one's result, or its exception if that is one of the `expected`.
    """
    barrier = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait()
            return action()
        except expected as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
