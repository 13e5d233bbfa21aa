"""No branch of any template has words that are not marked for translation."""

import re
from html.parser import HTMLParser

from tests.support.programs import ROOT

MARKED_OR_CODE = re.compile(
    r"{% blocktranslate.*?endblocktranslate %}|{% block body_class.*?endblock %}"
    r"|<(code|kbd)>.*?</\1>|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
SPOKEN = ("alt", "aria-label", "data-empty", "placeholder", "title")


class Words(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.found = []
        self.feed(MARKED_OR_CODE.sub("", template))
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in SPOKEN:
                self.handle_data(value)

    def handle_data(self, data):
        self.found += re.findall(r"[A-Za-z]{2,}", data)


def test_unmarked_words_are_noticed():
    template = '<a title="Go back">{% translate "Home" %} now <kbd>Esc</kbd></a>'
    assert Words(template).found == ["Go", "back", "now"]


def test_every_word_in_a_template_is_marked():
    names = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("templates/**/*.html")]
    found = {name: Words((ROOT / name).read_text(encoding="utf-8")).found for name in names}
    assert found.pop("templates/base.html") == []
    assert {name: words for name, words in found.items() if words and "/admin/" not in name} == {}
