"""A second person who may run a tournament."""

import pytest
from django.utils import timezone

from accounts import blocks
from dominoes_site.account_data.closing import close_account
from lobby.tournaments.models import Tournament
from tests.support.matches import make_guest, make_user
from tests.support.moderation import client_of
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def name(evening, typed, by=None):
    return client_of(by or evening.organiser).post(f"{evening.url}deputy/", {"deputy": typed})


@pytest.fixture
def evening():
    evening = Evening()
    evening.deputy = make_user("Dora")
    assert name(evening, " @dora ").url == evening.url
    return evening


def test_a_deputy_runs_it_and_its_repeats_but_names_no_other(evening):
    deputy = client_of(evening.deputy)
    assert evening.url in deputy.get("/tournaments/").text
    assert "You are the deputy" in deputy.get(evening.url).text
    deputy.post(f"{evening.url}start/")
    assert evening.tournament.status == "running"
    deputy.post(f"{evening.url}repeat/")
    assert Tournament.objects.get(number=2).organisers == [evening.organiser, evening.deputy]
    assert name(evening, make_user().username, by=evening.deputy).status_code == 403
    assert name(evening, "", by=evening.players[0]).status_code == 403
    assert evening.tournament.deputy == evening.deputy


@pytest.mark.parametrize(
    "ending",
    [
        lambda later: name(later, ""),
        lambda later: name(later, "", by=later.deputy),
        lambda later: blocks.block(later.deputy, later.organiser),
        lambda later: blocks.block(later.organiser, later.deputy),
        lambda later: close_account(later.deputy, timezone.now()),
    ],
    ids=["dismissed", "steps down", "blocks", "is blocked", "closes their account"],
)
def test_it_ends_for_the_whole_season(evening, ending):
    ending(evening.repeated())
    assert list(Tournament.objects.values_list("deputy", "status")) == [(None, "open")] * 2


def test_only_another_account_in_good_standing_can_be_named(evening):
    shy, banned = make_user(), make_user(banned_at=timezone.now())
    blocks.block(shy, evening.organiser)
    for typed in ("nobody", make_guest().username, shy.username, banned.username):
        assert "No account with that name can be your deputy." in name(evening, typed).text
    assert "other than yourself" in name(evening, evening.organiser.username).text
    assert evening.tournament.deputy == evening.deputy


def test_it_goes_on_without_its_organiser_for_as_long_as_it_has_a_deputy(evening):
    close_account(evening.organiser, timezone.now())
    assert evening.tournament.is_open
    later = evening.repeated()
    assert later.tournament.organisers == [evening.deputy]
    close_account(evening.deputy, timezone.now())
    assert evening.tournament.cancellation == later.tournament.cancellation == "orphaned"
