"""Where the site's files are, in a checkout or installed from a wheel."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if IS_INSTALLED else PACKAGE.parent
DEFAULT_HOME = (Path.home() if IS_INSTALLED else PACKAGE.parent) / ".dominoes"
KEY_FILE = "secret-key"

_keys_made_here: set[str] = set()


def stored_secret_key(home: Path) -> str:
    """The key kept in `home`, made on first use. Empty if `home` can't be written."""
    path = home / KEY_FILE
    try:
        if not path.exists():
            draft = _draft_key(home, key := secrets.token_urlsafe(50))
            _keys_made_here.add(key)
            # Linking fails if the name is taken, so processes that start together share one key.
            with suppress(FileExistsError):
                os.link(draft, path)
            draft.unlink()
        return path.read_text().strip()
    except (OSError, UnicodeError):
        return ""


def replace_secret_key(home: Path, key: str) -> Path | None:
    """If another key was there before this process began, it is kept in the file returned."""
    before, kept = stored_secret_key(home), None
    draft = _draft_key(home, key)
    if before not in ("", key, *_keys_made_here):
        kept = (home / KEY_FILE).rename(home / f"{KEY_FILE}.old-{secrets.token_hex(4)}")
    draft.replace(home / KEY_FILE)
    return kept


def _draft_key(home: Path, key: str) -> Path:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = home / f"{KEY_FILE}.{os.getpid()}"
    draft.touch(mode=0o600)
    try:
        draft.write_text(key)
    except OSError:
        # Or a site that keeps restarting on a full disk would leave one each time.
        draft.unlink()
        raise
    return draft


def embedded_database(home: Path) -> Path:
    """Where SQLite keeps the site. If `home` can't be made, whatever needs it will say so."""
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home / "dominoes.sqlite3"
