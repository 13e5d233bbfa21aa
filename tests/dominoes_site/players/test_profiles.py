import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Block
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation.removal import remove_from_play
from dominoes_site.players.chart import Chart
from games.frames.snapshots import snapshot
from games.models import EndReason, Kind, Match
from games.services.endings import resign
from tests.support.accounts import badged
from tests.support.ladders import ban, beat, close, rated, void
from tests.support.matches import deal, make_guest, make_user, new_match, reload, user_at

pytestmark = pytest.mark.django_db
ANN = "/players/Ann/"


@pytest.fixture
def ann():
    return make_user("Ann", email="ann@example.com")


@pytest.fixture
def bob():
    return make_user("Bob")


def history(response):
    return [played.match.id for played in response.context["history"]]


def test_a_standing_has_all_its_figures(client, ann):
    rated(elo=1500)
    rated(user=ann, elo=1333, peak=1377, trophies=465, wins=31, losses=17, draws=4)
    response = client.get("/players/aNN/")
    for text in ("1333", "peak 1377", "Rank 2", "465 trophies", "Silver", "535 more to Gold"):
        assertContains(response, text)
    for count in (31, 17, 4):
        assertContains(response, f"<dd>{count}</dd>")
    assertContains(response, "No rated matches yet.", count=3)
    assertNotContains(response, "ann@example.com")


def test_the_history_shows_each_change_and_links_to_the_match(client, ann, bob):
    won, lost = beat(ann, bob), beat(bob, ann)
    response = client.get(ANN)
    assert history(response) == [lost.id, won.id]
    for text in ("+16", "+30", "−17", "−15", f'href="{won.get_absolute_url()}"'):
        assertContains(response, text)
    assertContains(response, reverse("games:replay", args=[won.id]))
    assert response.context["chart"].values == [1200, 1216, 1199]
    assertContains(response, "Lowest 1199, highest 1216.")


def test_the_history_says_who_won_and_how(client, ann, bob):
    Match.objects.filter(pk=beat(ann, bob).pk).update(end_reason=EndReason.WENT_OUT)
    beat(bob, ann)
    response = client.get(ANN)
    for text in ('result-win">Win<', "Went out", 'result-loss">Loss<', "By resignation"):
        assertContains(response, text, count=1)


def test_only_you_see_your_unrated_matches(client, ann, bob):
    counted, private = beat(ann, bob), beat(ann, make_guest(), kind=Kind.PRIVATE)
    practice = new_match("mexican-train", [ann], kind=Kind.PRACTICE)
    assert history(client.get(ANN)) == [counted.id]
    client.force_login(bob)
    assert history(client.get(ANN)) == [counted.id]
    client.force_login(ann)
    response = client.get(ANN)
    assert history(response) == [practice.id, private.id, counted.id]
    assertContains(response, badged("Computer Parrot", "Medium"))


def test_a_voided_match_is_shown_as_such(client, ann, bob):
    beat(ann, bob)
    void(beat(ann, bob).id, timezone.now())
    response = client.get(ANN)
    assert [played.voided for played in response.context["history"]] == [True, False]
    assertContains(response, "Voided", count=1)
    assert response.context["chart"].values[-1] == 1216


def test_the_chart_is_of_the_most_played_game_unless_another_is_asked_for(client, ann, bob):
    for game in ("duel", "draw", "draw"):
        beat(ann, bob, game)
    for asked, shown in (("", "draw"), ("duel", "duel"), ("all-fives", "draw")):
        assert client.get(ANN, {"chart": asked}).context["charted"].entry.key == shown


@pytest.mark.parametrize("ratings", [[1200, 1200], [1200, 1216], [900, 2400, 1000], [-40, 9000]])
def test_a_chart_fits_inside_its_grid(ratings):
    chart = Chart(ratings)
    points = [tuple(map(float, point.split(","))) for point in chart.points.split()]
    assert (points[0][0], points[-1][0]) == (0, 100)
    assert all(0 < depth < 100 for _x, depth in points)
    assert points[ratings.index(max(ratings))][1] == min(depth for _x, depth in points)


def test_a_closed_opponent_is_nameless(client, ann, bob):
    beat(ann, bob)
    close(bob)
    response = client.get(ANN)
    assertContains(response, "Closed account")
    assertNotContains(response, "Bob")


@pytest.mark.parametrize(("kind", "links"), [(Kind.PUBLIC, 1), (Kind.PRIVATE, 0)])
def test_only_a_public_match_can_be_watched(client, ann, bob, kind, links):
    match = new_match("duel", [ann, bob], kind=kind)
    assertContains(client.get(ANN), match.id, count=links)


def test_report_and_block_are_for_other_signed_in_players(client, ann, bob):
    report, block = reverse("report", args=["Ann"]), reverse("block", args=["Ann"])
    assertNotContains(client.get(ANN), report)
    client.force_login(ann)
    assertNotContains(client.get(ANN), report)
    client.force_login(bob)
    for text in (report, block, 'name="blocked" value="1"'):
        assertContains(client.get(ANN), text)
    Block.objects.create(blocker=bob, blocked=ann)
    assertContains(client.get(ANN), 'name="blocked" value="0"')


def test_a_banned_player_is_marked_and_unranked_with_the_reason_kept_private(client, ann):
    rated(user=ann)
    ban(ann)
    response = client.get(ANN)
    assertContains(response, "Banned")
    assertNotContains(response, "Rank 1")
    assertNotContains(response, ann.ban_reason)


def test_guests_closed_accounts_and_nonsense_are_not_found(client, bob):
    close(bob)
    for name in (make_guest().username, "Bob", "nobody", "a%00", "%ff", "x" * 3000):
        assert client.get(f"/players/{name}/").status_code == 404


@pytest.mark.parametrize(
    ("query", "status"), [("page=2", 404), ("page=" + "9" * 30, 400), ("chart=%00", 400)]
)
def test_bad_options(client, ann, query, status):
    assert client.get(f"{ANN}?{query}").status_code == status


def test_a_long_history_is_paged_in_few_queries(client, ann, django_assert_max_num_queries):
    matches = [beat(ann, make_user(), game) for game in ("duel", "draw", "all-fives") * 4]
    for page, expected in ((1, matches[:1:-1]), (2, matches[1::-1])):
        with django_assert_max_num_queries(11):
            response = client.get(ANN, {"page": page})
        assert history(response) == [match.id for match in expected]
    new_match("mexican-train", [ann], kind=Kind.PRACTICE)
    client.force_login(ann)
    with django_assert_max_num_queries(23):
        assert history(client.get(ANN))


def test_a_forfeit_is_no_loss_for_the_leavers_partner(client):
    match = deal(new_match("partners", [make_user() for _ in range(4)]))
    resign(match.id, user_at(match, 0).pk, timezone.now())
    leaver, partner = (client.get(user_at(match, seat).get_absolute_url()) for seat in (0, 2))
    assertContains(leaver, "result-loss")
    assertNotContains(partner, "result-loss")
    assertContains(partner, "Partner’s forfeit")
    names = [user_at(match, seat).username for seat in range(3)]
    lists = [client.get(f"/api/v1/players/{name}/matches/").json() for name in names]
    assert [each["results"][0]["spared"] for each in lists] == [False, False, True]


@pytest.mark.parametrize(
    ("removal", "words"), [("banned", "Ended by a ban"), ("closed", "Account closed")]
)
def test_a_ban_stays_a_ban_after_the_account_is_closed(client, ann, bob, removal, words):
    match, now = deal(new_match("duel", [ann, bob])), timezone.now()
    if removal == "banned":
        ban(bob)
        remove_from_play(bob, now)
    close_account(bob, now)
    assert snapshot(reload(match), None, now)["result"]["removal"] == removal
    assertContains(client.get(ANN), words)
