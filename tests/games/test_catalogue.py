from dataclasses import replace

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from games import catalogue
from games.bots.line.strategy import LineStrategy
from games.bots.registry import STRATEGIES, built_in_strategy, strategy_of
from games.catalogue import CATALOGUE
from games.catalogue.checks import lacks
from games.catalogue.entry import OptionWords, RulesPage
from games.engine import GAMES, Record, RecordError, replay, view_for
from games.engine.variants.mexican_train import MexicanTrain
from games.models import Match
from games.queries import record_of
from tests.bergen.game import ENTRY
from tests.support.matches import deal, reload


@pytest.fixture
def bergen(monkeypatch):
    for registry in (GAMES, CATALOGUE):
        monkeypatch.setitem(registry, ENTRY.key, None)
    catalogue.register(ENTRY)


def test_the_example_is_not_offered_on_the_site():
    assert ENTRY.key not in GAMES


@pytest.mark.parametrize(
    ("changes", "lack"),
    [
        ({"emblem": ()}, "its emblem"),
        ({"rules_page": RulesPage()}, "the text of its rules page"),
        ({"rules_page": RulesPage(template="rules/bergen.html")}, "the template rules/bergen.html"),
        (
            {"strategy": built_in_strategy(GAMES["duel"])},
            "the compiled search that its tuning asks for",
        ),
        ({"option_words": {}}, "words for the option 'hand'"),
        (
            {"option_words": {"pairs": OptionWords("", {True: "Yes"})}},
            "a name for pairs False",
        ),
        ({"lengths": {"quick": "100"}}, "a name for the length 'standard'"),
    ],
)
def test_whatever_an_entry_lacks_is_named(changes, lack):
    assert list(lacks(ENTRY)) == []
    assert lack in lacks(replace(ENTRY, **changes))


def test_only_a_game_on_a_line_does_without_a_strategy():
    class Yard(MexicanTrain):
        key = "yard"

    assert "a strategy" in lacks(replace(ENTRY, rules=Yard()))


def test_an_entry_may_bring_its_own_strategy(bergen, monkeypatch):
    monkeypatch.setitem(STRATEGIES, ENTRY.key, None)
    catalogue.register(replace(ENTRY, strategy=(own := LineStrategy())))
    assert strategy_of(view_for(ENTRY.rules.start("quick"), 0)) is own


def test_a_game_with_no_entry_stops_the_site(monkeypatch):
    monkeypatch.setitem(GAMES, "bergen", ENTRY.rules)
    with pytest.raises(SystemCheckError, match="'bergen' lacks an entry"):
        call_command("check")


@pytest.mark.django_db
def test_options_travel_with_the_match_its_state_and_its_record(bergen, client):
    client.post("/play/bergen/", {"hand": "5"})
    match = deal(reload(Match.objects.get()))
    assert match.rules == ENTRY.rules.with_options({"hand": 5}) != ENTRY.rules
    written = record_of(match).to_json()
    assert (written["format"], written["options"]) == (2, {"hand": 5})
    assert replay(Record.from_json(written)) == match.state
    with pytest.raises(RecordError, match="hand must be a whole number from 5 to 14, not '5'"):
        Record.from_json(written | {"options": {"hand": "5"}})
    with pytest.raises(ValueError, match="other options"):
        ENTRY.rules.apply(match.state, match.rules.legal_moves(match.state)[0])


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "fields", "named"),
    [
        ("bergen", {"hand": "4"}, "Tiles each"),
        ("bergen", {"level": "expert"}, "no computer of that level"),
        ("duel", {"hand": "5"}, "Duel has no option “hand”"),
    ],
)
def test_what_a_game_does_not_offer_is_refused_by_name(bergen, client, game, fields, named):
    response = client.post(f"/play/{game}/", fields)
    assert (response.status_code, named in response.text) == (400, True)
