"""The names of guests and tournaments, as people type and paste them."""

import pytest
from django.core.exceptions import ValidationError

from accounts import guest_names
from accounts.models import User
from lobby.tournaments.forms import TitleField

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
CLEANERS = pytest.mark.parametrize("clean", [guest_names.cleaned, TitleField().clean])


@CLEANERS
@pytest.mark.parametrize(
    "name",
    [
        "Ana 🩷",
        "🪇",
        f"Alasdair MacLeod {SCOTLAND}",
        pytest.param("Bo \U0001faff", id="an emoji that no Python knows yet"),
        pytest.param("\U0001e4d0\U0001e4d1", id="Nag Mundari, of Unicode 15"),
        pytest.param("ကျော့်", id="Burmese"),
        pytest.param("श्रीमती लक्ष्मी त्रिवेदी", id="Hindi"),
        pytest.param("علی\u200cرضا", id="Persian"),
        pytest.param("ᠨᠠᠷ\u180eᠠ", id="Mongolian"),
    ],
)
def test_a_name_is_taken_as_typed(clean, name):
    assert clean(name) == name


@CLEANERS
def test_what_pasting_brings_along_is_dropped(clean):
    assert clean("\ufeff\u200e Ine\u0301s\u00a0 Ma\u00adrí\u200ba \u200f") == "Inés María"


@CLEANERS
@pytest.mark.parametrize(
    "name", ["Bo\u202e", "Bo\U000e0067\U000e007f", "Bo\u2065", "Bo\u3164", "Bo\x07", "Bo\ud800"]
)
def test_nothing_may_hide_in_a_name(clean, name):
    with pytest.raises(ValidationError, match="nothing hidden"):
        clean(name)


@pytest.mark.parametrize("name", ["x" * 21, "x" + "\u0489" * 7, "x" + "\u200d" * 160, "You 🩷"])
def test_a_guests_name_may_not_sprawl_or_mislead(name):
    with pytest.raises(ValidationError):
        guest_names.cleaned(name)


def test_emoji_tell_guests_apart_only_where_there_are_no_letters():
    assert guest_names.likeness("Ana 🩷") == guest_names.likeness("ana")
    assert guest_names.likeness("🩷") != guest_names.likeness("🪇")


@pytest.mark.django_db
def test_a_long_name_with_flags_is_stored_whole(client):
    name = f"{SCOTLAND} Alasdair MacLeod {SCOTLAND}"
    client.post("/lobby/invite/", {"game": "duel", "name": name})
    assert User.objects.get().guest_name == name
