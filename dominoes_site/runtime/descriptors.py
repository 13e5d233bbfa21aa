"""Every socket takes a file descriptor, and many systems start a program with 1,024 or fewer."""

import sys

if sys.platform != "win32":
    import resource

#: macOS calls its hard limit infinite, and may refuse more than this.
WANTED = 10_240 if sys.platform == "darwin" else 65_536


def raise_soft_limit() -> None:
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, WANTED)), hard))
