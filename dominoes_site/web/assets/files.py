"""Every static file and bundle, each made when it is first wanted and then kept."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from rjsmin import jsmin

from dominoes_site.web.assets import joining
from dominoes_site.web.assets.bundles import STARTER, bundle_of


@dataclass
class Asset:
    content: bytes

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:10]

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        for finder in finders.get_finders():
            for name, storage in finder.list([".*", "*~"]):
                self._paths.setdefault(Path(name).as_posix(), storage.path(name))
        self._bundles: dict[str, list[str]] = {}
        for name in sorted(self._paths):
            if bundle := bundle_of(name):
                self._bundles.setdefault(bundle, []).append(name)
        self._made: dict[str, Asset] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._paths or name in self._bundles

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths | self._bundles)

    def __getitem__(self, name: str) -> Asset:
        if name not in self._made:
            self._made[name] = Asset(self._make(name))
        return self._made[name]

    def bundles_for(self, entry: str) -> list[str]:
        """Those that it takes to run a module, with its own last."""
        modules = [entry]
        for module in modules:
            imported = joining.imports_of(module, self._source(module))
            modules += [name for name in dict.fromkeys(imported) if name not in modules]
        return sorted(
            {bundle for name in (STARTER, *modules) if (bundle := bundle_of(name))},
            key=lambda bundle: (bundle == bundle_of(entry), bundle),
        )

    def _make(self, name: str) -> bytes:
        if name in self._bundles:
            return "".join(map(self._joinable, self._bundles[name])).encode()
        if name.startswith("css/"):
            return self._joinable(name).encode()
        return Path(self._paths[name]).read_bytes()

    def _joinable(self, name: str) -> str:
        source = self._source(name)
        if name.endswith(".css"):
            return joining.as_whole_stylesheet(name, source, self._source)
        return f"{jsmin(source)}\n" if name == STARTER else joining.as_function(name, source)

    def _source(self, name: str) -> str:
        return Path(self._paths[name]).read_text(encoding="utf-8")


_kept = cache(Assets)


def assets() -> Assets:
    """While debugging nothing is kept, so that an edit shows at once."""
    return Assets() if settings.DEBUG else _kept()
