"""Rewrites a module or a stylesheet so that it can share a file with others."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote

from rjsmin import jsmin

# Anchoring these to a line's start leaves out JSDoc's imports of types.
IMPORT = re.compile(r'^(import|export) (?:\{([\w\s,]*)\} from )?"(\.[^"]+)";', re.MULTILINE)
EXPORT = re.compile(
    r"^export (?=(?:const|class|(?:async )?function\*?) (?:(\w+)|\{([\w\s,]+)\}))|^export \{\};",
    re.MULTILINE,
)
#: In minified code, which has no comments to mislead them.
UNHANDLED = {
    "import or export": re.compile(r"(?:^|(?<=[;}]))(import|export)\b.{,40}", re.MULTILINE),
    "use of `import`": re.compile(r"\bimport(\(|\.meta).{,40}"),
    # The minifier takes the inner one's text for code.
    "template within a template": re.compile(r"\$\{[^}]*`.{,40}"),
}
#: A string, or a run of spaces and comments. The minifiers for CSS misread selectors in a layer.
STRING_OR_GAP = re.compile(
    r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?:\s|/\*.*?\*/)+""", re.DOTALL
)
PICTURE = re.compile(r'url\("(\.[^"]+\.svg)"\)')


class UnjoinableError(ValueError):
    def __init__(self, name: str, kind: str, text: str) -> None:
        super().__init__(f"{name} can't be joined to others, because of this {kind}: {text}")


def imports_of(name: str, source: str) -> list[str]:
    return [_beside(name, found[3]) for found in IMPORT.finditer(source)]


def as_function(name: str, source: str) -> str:
    """A module as a function that returns its exports, left where `starter.js` will look for it."""
    exports = [found[2] for found in IMPORT.finditer(source) if found[1] == "export"]
    exports += [one or several for one, several in EXPORT.findall(source)]
    names = ",".join(re.findall(r"\w+", " ".join(exports)))

    def as_call(found: re.Match[str]) -> str:
        if re.search(r"\bas\b", found[2] or ""):
            raise UnjoinableError(name, "renaming", found[0])
        call = f'$require("{_beside(name, found[3])}");'
        return f"const {{{found[2]}}} = {call}" if found[2] else call

    body = jsmin(EXPORT.sub("", IMPORT.sub(as_call, source)))
    for kind, pattern in UNHANDLED.items():
        if found := pattern.search(body):
            raise UnjoinableError(name, kind, found[0])
    function = f"($require)=>{{{body}\nreturn{{{names}}}}}"
    return f'(globalThis.bundled??={{}})["{name}"]={function};\n'


def as_whole_stylesheet(name: str, source: str, read: Callable[[str], str]) -> str:
    """With no comments, and its pictures inside it, so that it means the same at any address."""

    def as_data(found: re.Match[str]) -> str:
        picture = quote(read(_beside(name, found[1])).strip(), safe=" /=:,")
        return f'url("data:image/svg+xml,{picture}")'

    text = STRING_OR_GAP.sub(lambda found: found[1] or " ", source).strip()
    text = PICTURE.sub(as_data, text)
    if found := re.search(r'(@import|url\((?!"data:))[^;]*', text):
        raise UnjoinableError(name, "address", found[0])
    return f"{text}\n"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
