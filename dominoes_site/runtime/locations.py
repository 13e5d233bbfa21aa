"""Where the site's files are, in a checkout or installed from a wheel."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
IS_INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if IS_INSTALLED else PACKAGE.parent
DEFAULT_HOME = (Path.home() if IS_INSTALLED else PACKAGE.parent) / ".dominoes"


def stored_secret_key(home: Path) -> str:
    """The key kept in `home`, made on first use. Empty if `home` can't be written."""
    path = home / "secret-key"
    try:
        if not path.exists():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = home / f"secret-key.{os.getpid()}"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            # Linking fails if the name is taken, so processes that start together share one key.
            with suppress(FileExistsError):
                os.link(draft, path)
            draft.unlink()
        return path.read_text().strip()
    except OSError:
        return ""


def embedded_database(home: Path) -> Path:
    """Where SQLite keeps the site. If `home` can't be made, whatever needs it will say so."""
    with suppress(OSError):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home / "dominoes.sqlite3"


def static_fingerprint(apps: Iterable[str]) -> str:
    """Changes with any static file. As part of `STATIC_URL` it lets browsers cache them for good.

    Unlike hashed file names it needs no build step, and modules' relative imports just work.
    """
    # Found without being imported, since the settings that they would read are not yet whole.
    packages = [Path(spec.origin).parent for spec in map(find_spec, apps) if spec and spec.origin]
    digest = hashlib.sha256()
    for folder in (ASSETS, *packages):
        for path in sorted((folder / "static").rglob("*")):
            if path.is_file():
                digest.update(bytes(path.relative_to(folder)) + path.read_bytes())
    # The scripts' messages and the offline page are kept under the same fingerprint.
    for path in sorted((PACKAGE / "locale").rglob("*.mo")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
