"""Repeating a tournament, and adding up the season."""

import csv
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests import SESSION_KEY
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation.actions import rename_tournament
from games.models import Ruling
from games.services import guest_seats
from lobby.tournaments.models import MOST_IN_A_SEASON, Season, Tournament
from lobby.tournaments.services import organising, seasons, sweeps
from lobby.tournaments.services.receivers import adopt_entrants
from tests.support.matches import make_guest, make_user
from tests.support.moderation import client_of, decision, make_moderator
from tests.support.races import race
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def play(evening, *winners):
    """One round, in which these win and no other table gives a point."""
    evening.start()
    for pairing in evening.tournament.pairings.filter(verdict=""):
        first, second = (set(one.players) & set(winners) for one in pairing.appearances.all())
        ruling = Ruling.FIRST if first else Ruling.SECOND if second else Ruling.NONE
        organising.set_result(evening.id, pairing.pk, ruling, [0, 0], evening.now)
    assert evening.tournament.status == "finished"
    return evening


def season_of(evening):
    return Client().get(f"/api/v1/seasons/{evening.tournament.season_id}/").json()


def points(evening):
    return [(*line["names"], line["points"]) for line in season_of(evening)["standings"]]


def page_of(evening):
    return evening.tournament.season.get_absolute_url()


def named_guest(name):
    guest = make_guest()
    guest.guest_name = name
    guest.save()
    return guest


@pytest.fixture
def first():
    people = [make_user(name) for name in ("ada", "ben", "cyd")]
    evening = Evening([*people, named_guest("María")], rounds=1)
    return play(evening, evening.players[3])


def test_repeat_makes_next_weeks_once_with_the_same_settings():
    starts_at = timezone.now() + timedelta(hours=1)
    evening = Evening(0, "partners", rounds=5, starts_at=starts_at, is_listed=True)
    assert Client().get(f"/api/v1{evening.url}").json()["season"] is None
    assert client_of(make_user()).post(f"{evening.url}repeat/").status_code == 403
    urls = {client_of(evening.organiser).post(f"{evening.url}repeat/").url for _ in range(2)}
    made = Tournament.objects.exclude(pk=evening.id).get()
    assert urls == {f"/tournaments/{made.id}/"}
    assert (made.name, made.game, made.round_count, made.is_listed) == (
        "Friday",
        "partners",
        5,
        True,
    )
    assert made.starts_at == made.next_round_at == starts_at + timedelta(weeks=1)
    assert Client().get(f"/api/v1{evening.url}").json()["season"] == made.season_id
    assert season_of(evening)["tournaments"] == [evening.id, made.id]


@pytest.mark.django_db(transaction=True)
def test_two_who_repeat_at_once_make_one():
    evening = Evening(0)
    race(*[lambda: seasons.repeat(evening.id, None, evening.now)] * 3)
    assert (Season.objects.count(), Tournament.objects.count()) == (1, 2)


def test_after_some_weeks_off_the_next_is_still_on_the_usual_day(first):
    long_ago = first.now - timedelta(days=20)
    Tournament.objects.update(starts_at=long_ago)
    client = client_of(first.organiser)
    assert client.post(f"{first.url}repeat/", {"starts_at": "2001-01-01T10:00"}).status_code == 400
    client.post(f"{first.url}repeat/")
    assert Tournament.objects.get(number=2).starts_at == long_ago + timedelta(days=21)


def test_a_full_season_is_refused(first):
    Tournament.objects.update(number=MOST_IN_A_SEASON)
    page = client_of(first.organiser).post(f"{first.url}repeat/", follow=True)
    assert "This season is full" in page.text
    assert Tournament.objects.count() == 1


def test_the_old_link_leads_on_and_the_old_results_stay(first):
    visitor = Client()
    assert visitor.get(f"{first.url}results/").url == first.url
    second = first.repeated(first.players)
    assert visitor.get(first.url).url == second.url
    for stays in (
        visitor.get(f"{first.url}results/"),
        visitor.get(f"{first.url}?round=1"),
        visitor.get(first.url, headers={"HX-Request": "true"}),
    ):
        assert 'class="podium' in stays.text
        assert f'href="{second.url}"' in stays.text
    play(second)
    assert visitor.get(first.url).url == f"{second.url}results/"
    third = second.repeated()
    assert visitor.get(first.url).url == third.url


def test_a_link_leads_on_only_once_its_own_tournament_is_over_and_outlasts_a_cancellation():
    evening = Evening(0)
    later = evening.repeated()
    assert Client().get(evening.url).status_code == 200
    organising.cancel(evening.id, evening.now)
    sweeps.delete_unused_tournaments(evening.now + timedelta(days=60))
    assert Client().get(evening.url).url == later.url


def test_the_season_adds_up_a_returning_guest_and_follows_a_correction(first):
    maria = first.players[3]
    second, browser = first.repeated(first.players[:3]), Client()
    session = browser.session
    session[SESSION_KEY] = maria.pk
    session.save()
    assert 'value="María"' in browser.get(first.url, follow=True).text
    browser.post(f"{second.url}join/", {"name": "María"})
    play(second, maria)
    lines = season_of(first)["standings"]
    assert set(lines[0]) >= set(Client().get(f"/api/v1{first.url}").json()["standings"][0])
    assert (len(lines), lines[0]["rank"], lines[0]["guests"]) == (4, 1, [True])
    assert lines[0]["tournaments"] == {first.id: 1, second.id: 1}
    assert points(first)[0] == ("María", 2)

    organising.set_result(first.id, first.pairing(maria).pk, Ruling.DRAW, [0, 0], first.now)
    assert points(first)[:2] == [("María", 1.5), (first.opponent(maria).username, 0.5)]
    assert "1.5" in browser.get(page_of(first)).text


def test_with_pairs_each_player_has_a_line_of_their_own():
    evening = Evening(8, "partners", rounds=1)
    play(evening, star := evening.players[0])
    later = play(evening.repeated(evening.players), star)
    partners = {*evening.side(star).players, *later.side(star).players} - {star}
    got = dict(points(evening))
    assert (len(got), got[star.username], sum(got.values())) == (8, 2, 4)
    assert all(got[partner.username] for partner in partners)


def test_neither_a_cancelled_tournament_counts_nor_one_that_a_player_was_removed_from():
    evening = Evening(4).start()
    evening.play_round()
    winners = [one for one in evening.players if evening.points(one)]
    evening.repeated()
    organising.remove(evening.id, evening.entrant_id(winners[0]), evening.now)
    assert [name for name, earned in points(evening) if earned] == [winners[1].username]
    organising.cancel(evening.id, evening.now)
    assert points(evening) == []


def test_a_closed_accounts_line_does_not_take_the_name_of_a_guest_joined_to_it():
    evening, again = Evening(4, rounds=1), named_guest("Marta")
    play(evening, leaver := evening.players[0])
    later = play(evening.repeated([*evening.players[1:], again]), again)
    seasons.merge(later.tournament.season_id, evening.entrant_id(leaver), later.entrant_id(again))
    close_account(leaver, evening.now)
    assert [earned for _name, earned in points(later)] == [2, 0, 0, 0]
    assert "Marta" not in Client().get(page_of(later)).text


def test_the_organiser_joins_two_entries_and_can_separate_them(first):
    again = named_guest("maria")
    second = play(first.repeated([*first.players[:3], again]), again)
    organiser, url = client_of(first.organiser), f"{page_of(first)}merge/"
    assert "Are they one person?" in organiser.get(page_of(first)).text
    assert "Are they one person?" not in Client().get(page_of(first)).text
    [[(one, _), (other, _)]] = organiser.get(url).context["namesakes"]
    pair = {"one": one, "other": other}
    assert client_of(first.players[0]).post(url, pair).status_code == 403
    assert "two different" in organiser.post(url, pair | {"other": one}, follow=True).text
    stranger = Evening(1)
    elsewhere = pair | {"other": stranger.entrant_id(stranger.players[0])}
    assert "two different" in organiser.post(url, elsewhere, follow=True).text
    assert organiser.post(url, {"one": 10**30, "other": "x"}).status_code == 400
    assert len(points(first)) == 5

    organiser.post(url, pair)
    organiser.post(url, pair)
    assert (len(points(first)), points(first)[0]) == (4, ("maria", 2))
    adopt_entrants(again, account := make_user("mary"), second.now)
    play(second.repeated([*first.players[:3], account]), account)
    assert (len(points(first)), points(first)[0]) == (4, ("mary", 3))

    organiser.post(f"{page_of(first)}separate/{min(one, other)}/")
    assert points(first)[:2] == [("mary", 2), ("María", 1)]


def test_a_guest_who_gets_their_entry_back_by_a_link_keeps_their_line(first):
    second = first.repeated(first.players)
    link = guest_seats.link_to(first.players[3], second.id)
    guest_seats.use_link(link, found_again := make_guest(), second.now)
    play(second, found_again)
    assert (len(points(first)), points(first)[0]) == (4, ("María", 2))


@pytest.mark.parametrize(
    ("language", "delimiter", "half"), [("en", ",", "1.5"), ("es", ";", "1,5")]
)
def test_the_csv_has_a_column_for_each_tournament(first, language, delimiter, half):
    guest = first.players[3]
    second = play(first.repeated(first.players), guest)
    second.repeated()
    organising.set_result(second.id, second.pairing(guest).pk, Ruling.DRAW, [0, 0], first.now)
    guest.guest_name = "=1+1"
    guest.save()
    text = (
        Client().get(f"{page_of(first)}standings.csv", headers={"Accept-Language": language}).text
    )
    head, top, *rest = csv.reader(text.splitlines(), delimiter=delimiter)
    assert (len(head), len(rest)) == (7, 3)
    assert (top[:3], top[5]) == (["1", "'=1+1", half], "1")


def test_a_long_season_costs_no_more_queries(first, django_assert_max_num_queries):
    evening = first
    for _ in range(5):
        evening = play(evening.repeated(first.players))
    url = page_of(first)
    with django_assert_max_num_queries(6):
        assert "6 tournaments" in Client().get(url).text


def test_a_moderator_renames_the_whole_season(first):
    first.repeated()
    rename_tournament(first.tournament, "Club night", decision(make_moderator()))
    assert set(Tournament.objects.values_list("name", flat=True)) == {"Club night"}


def test_an_unknown_season_is_not_found():
    assert Client().get("/api/v1/seasons/nothing/").json()["error"]["code"] == "not_found"
    assert Client().get("/tournaments/seasons/nothing/").status_code == 404
