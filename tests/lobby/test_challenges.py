import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from dominoes_site.account_data.closing import close_account
from games.engine import GAMES
from games.frames.snapshots import snapshot
from games.models import Kind, Match
from games.refusals import RefusedError
from games.services import endings
from games.services.rematches import wish_rematch
from lobby.models import Booking, Table
from lobby.services import asking, joining
from lobby.services.seating import LobbyError
from tests.support.lobby import sweep_tables
from tests.support.matches import deal, make_user, new_match, play_randomly, reload
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db
ASKED = "ana challenges you to Draw"
DUEL = joining.Setup(GAMES["duel"], "", 15)


@pytest.fixture
def ana():
    return make_user("ana")


@pytest.fixture
def ben():
    return make_user("ben")


def challenge(player, game="draw", clock="30", to="ben", **more):
    form = {"game": game, "clock": clock, **more}
    return client_of(player).post(f"/players/{to}/challenge/", form)


def rated_match(ana, ben):
    table = asking.challenge(ana, ben, DUEL, timezone.now(), rated=True)
    return joining.join_table(ben, table.pk, timezone.now())


def finish(match):
    """By playing, since five quick forfeits would bar the pair for another reason."""
    return play_randomly(match, random.Random(1))


def rematch(match, now=None):
    for seat in match.seat_list:
        wish_rematch(match.id, seat.user_id, True, now or timezone.now())
    return reload(reload(match).rematch)


def test_a_challenge_shows_on_any_page_and_starts_an_unrated_match(ana, ben):
    table, asked = challenge(ana).url, client_of(ben)
    assert ASKED in asked.get("/rules/duel/").text
    client_of(make_user()).post(f"{table}join/")
    assert not Match.objects.exists()
    asked.post(f"{table}join/")
    match = Match.objects.get()
    assert (match.game, match.rated, match.turn_seconds) == ("draw", False, 30)


def test_declining_tells_the_challenger_and_stays_on_the_site(ana, ben):
    table, asked = challenge(ana).url, client_of(ben)
    assert asked.post(f"{table}decline/", {"next": "//example.org/"}).url == "/"
    assert ASKED not in asked.get("/").text
    assert "declined" in client_of(ana).get(table).text


def test_a_block_withdraws_a_challenge_and_refuses_the_next(ana, ben):
    challenge(ana)
    block(ben, ana)
    challenge(ana)
    assert ASKED not in client_of(ben).get("/").text
    assert not Table.objects.filter(status="open").exists()


def test_a_challenge_lapses(ana, ben):
    challenge(ana)
    sweep_tables(timezone.now() + timedelta(minutes=11))
    assert Table.objects.get().status == "cancelled"


def test_challenges_are_limited_and_are_for_two(ana, ben):
    assert challenge(ana, "partners").status_code == 400
    assert [challenge(ana).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert Table.objects.filter(status="open").count() == 1


def test_one_with_no_clock_stands_for_a_week_and_starts_without_its_maker(ana, ben):
    table, now = challenge(ana, clock="off").url, timezone.now()
    Table.objects.update(created_at=now - timedelta(days=6), used_at=now - timedelta(days=6))
    Booking.objects.update(present_until=now - timedelta(days=6))
    sweep_tables(now)
    assert "Draw Dominoes challenge to ben" in client_of(ana).get("/").text
    Booking.objects.update(present_until=now - timedelta(days=6))
    assert ASKED in client_of(ben).get("/").text
    assert client_of(ben).post(f"{table}join/").url == Match.objects.get().get_absolute_url()


def test_its_maker_hears_days_later_that_it_lapsed(ana, ben):
    challenge(ana, clock="off")
    Table.objects.update(created_at=timezone.now() - timedelta(days=9))
    sweep_tables(timezone.now() - timedelta(days=1))
    assert "ben did not answer" in client_of(ana).get("/").text


def test_a_maker_who_was_away_is_not_told_that_nobody_answered(ana, ben):
    table = challenge(ana).url
    Booking.objects.update(present_until=timezone.now() - timedelta(minutes=1))
    client_of(ben).post(f"{table}join/")
    sweep_tables(timezone.now() + timedelta(minutes=11))
    assert Table.objects.get().status == "cancelled"
    assert "did not answer" not in client_of(ana).get("/").text


def test_a_challenge_that_can_wait_does_not_hide_one_that_cannot(ana, ben):
    challenge(make_user(), clock="off")
    challenge(ana)
    assert ASKED in client_of(ben).get("/").text


def test_a_challenge_ends_when_its_player_closes_their_account(ana, ben):
    challenge(ana, clock="off")
    close_account(ben, timezone.now())
    assert Table.objects.get().status == "cancelled"


def test_a_rated_challenge_says_so_and_is_played_as_a_public_table(ana, ben):
    table = challenge(ana, clock="15", rated="true").url
    assert f"{ASKED} Dominoes, <strong>rated" in client_of(ben).get("/").text
    client_of(ana).post(f"{table}start/")
    client_of(ana).post(f"{table}rules/", {"clock": "off"})
    assert not Match.objects.exists()
    for _ in range(2):
        url = client_of(ben).post(f"{table}join/").url
    match = Match.objects.get()
    assert (url, match.kind, match.rated) == (match.get_absolute_url(), Kind.PUBLIC, True)
    assert (match.clocked, match.turn_seconds) == (True, 15)
    endings.resign(deal(match).id, ben.pk, timezone.now())
    assert [player.ratings.get().elo for player in (ana, ben)] == [1216, 1184]
    client_of(ben).post(f"{table}join/")
    assert not Booking.objects.exists()


@pytest.mark.parametrize(
    "change",
    [{"clock": "30"}, {"clock": "off"}, {"game": "block"}, {"target": "50"}, {"rated": "ture"}],
)
def test_what_cannot_be_rated_is_refused_and_not_played_unrated(ana, ben, change):
    response = challenge(ana, **{"clock": "15", "rated": "true", **change})
    assert (response.status_code, "Rated: " in response.text) == (400, True)
    assert not Table.objects.exists()


def test_two_accounts_get_five_rated_matches_a_day_from_challenges_and_rematches(ana, ben):
    endings.abort_by_moderator(rated_match(ana, ben).id, timezone.now())
    finish(new_match(people=[ana, ben]))
    second = finish(rematch(finish(rated_match(ana, ben))))
    fifth = finish(rematch(finish(rematch(finish(rated_match(ben, ana))))))
    assert fifth.rated
    with pytest.raises(RefusedError, match="no rematch"):
        rematch(fifth)
    with pytest.raises(RefusedError, match="five rated matches"):
        rematch(second)
    with pytest.raises(LobbyError, match="five rated matches"):
        rated_match(ben, ana)
    assert challenge(ana).url.startswith("/tables/")
    assert finish(rated_match(ana, make_user())).rated
    assert rematch(second, timezone.now() + timedelta(days=1)).rated


def test_the_fifth_offers_no_rematch_and_says_why_unless_it_is_aborted(ana, ben):
    for _ in range(4):
        fourth = finish(rated_match(ana, ben))
    assert snapshot(fourth, 0, timezone.now())["rematch"] is not None
    aborted = rematch(fourth)
    endings.abort_by_moderator(aborted.id, timezone.now())
    fifth = finish(rematch(reload(aborted)))
    assert snapshot(fifth, 0, timezone.now())["rematch"] is None
    assert "There is no rematch" in client_of(ana).get(fifth.get_absolute_url()).text


@pytest.mark.parametrize("rated", [False, True])
def test_the_markup_of_a_table_serves_its_rematches_with_only_the_id_changed(ana, ben, rated):
    def markup(match):
        page = client_of(ana).get(match.get_absolute_url()).text
        table = page[page.index("<main") : page.index("</main>")].replace(match.id, "ID")
        # The banner, and what keeps it true, are not the match's.
        table = re.sub(r'(?s)<div class="banner".*?(?=<div class="coach")', "", table)
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", table)

    table = asking.challenge(ana, ben, DUEL, timezone.now(), rated=rated)
    match = finish(joining.join_table(ben, table.pk, timezone.now()))
    first = markup(match)
    for _ in range(4):
        match = rematch(match)
        assert markup(match) == first
        match = finish(match)


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_challenge_made_before_the_limit_was_reached_cannot_pass_it(ana, ben, is_accepted):
    now = timezone.now()
    spare = asking.challenge(ben, ana, DUEL, now, rated=True)
    if is_accepted:
        Booking.objects.update(present_until=now - timedelta(minutes=1))
        joining.join_table(ana, spare.pk, now)
    for _ in range(5):
        finish(rated_match(ana, ben))
    client_of(ana).post(f"{spare.get_absolute_url()}join/")
    client_of(ben).get(spare.get_absolute_url())
    sweep_tables(timezone.now())
    assert Match.objects.count() == 5


def test_the_bar_on_quick_forfeits_holds(ana, ben):
    for _ in range(5):
        endings.resign(deal(new_match(people=[ana, ben])).id, ben.pk, timezone.now())
    with pytest.raises(LobbyError, match="forfeited early"):
        rated_match(ana, ben)
