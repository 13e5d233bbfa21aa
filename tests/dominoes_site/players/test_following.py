from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import follows
from accounts.blocks import block, unblock
from accounts.models import Follow
from dominoes_site.account_data.closing import close_account
from dominoes_site.players import company
from games.engine import GAMES
from games.models import Kind, Match
from games.services import endings
from tests.support.friends import befriend, open_a_page
from tests.support.ladders import ban, beat
from tests.support.matches import deal, make_guest, make_user, new_match
from tests.support.moderation import client_of
from tests.support.races import race

pytestmark = pytest.mark.django_db
HERE, PLAYING = "On the site", "Playing now"
PLACES = ("/players/", "/lobby/", "/lobby/friends/", "/players/ben/")


@pytest.fixture
def ana():
    return make_user("ana")


@pytest.fixture
def ben():
    return make_user("ben")


def seen_by(player, *paths):
    client = client_of(player)
    return [client.get(path).text for path in paths or PLACES]


def resigned(loser, people, game="duel"):
    match = deal(new_match(game, people, kind=Kind.PRIVATE, keep_order=True))
    endings.resign(match.id, loser.pk, timezone.now())
    return match


def test_following_and_unfollowing_end_alike_when_sent_twice(ana, ben):
    client = client_of(ana)
    for route, left in (("follow", 1), ("unfollow", 0)):
        for _ in range(2):
            assert client.post(f"/players/BEN/{route}/").url == "/players/ben/"
            assert Follow.objects.filter(follower=ana, followed=ben).count() == left


def test_only_a_post_by_an_account_follows_and_only_another_account(client, ana, ben):
    assert client.post("/players/ben/follow/").url.startswith("/accounts/login/")
    assert client_of(ana).get("/players/ben/follow/").url == "/players/ben/"
    assert "You can’t follow" in client_of(ana).post("/players/ana/follow/", follow=True).text
    assert client_of(ana).post(f"/players/{make_guest().username}/follow/").status_code == 404
    assert not Follow.objects.exists()


def test_there_is_a_most_that_one_can_follow(ana, ben, monkeypatch):
    monkeypatch.setattr(follows, "MOST_FOLLOWED", 1)
    follows.follow(ana, make_user(), timezone.now())
    assert "at most" in client_of(ana).post("/players/ben/follow/", follow=True).text
    assert Follow.objects.count() == 1


def test_only_two_who_follow_each_other_see_each_other(ana, ben):
    open_a_page(ben)
    for follower, followed in ((ana, ben), (ben, ana)):
        Follow.objects.all().delete()
        follows.follow(follower, followed, timezone.now())
        assert not any(HERE in page for page in seen_by(ana))
    befriend(ana, ben)
    assert all(HERE in page for page in seen_by(ana))
    assert not any(HERE in page for page in seen_by(make_user()))
    ban(ana, timezone.now() + timedelta(days=1))
    assert not any(HERE in page for page in seen_by(ana))


def test_someone_who_hides_looks_like_someone_who_is_away(ana, ben):
    befriend(ana, ben)
    match = new_match(people=[ben, make_user()])
    open_a_page(ben, match)
    places = ("/players/", "/lobby/friends/", "/players/ben/")
    assert all(PLAYING in page and match.id in page for page in seen_by(ana, *places))
    client_of(ben).post("/settings/presence/", {"hidden": "true"})
    pages = seen_by(ana, *places)
    assert not any(word in page for page in pages for word in (HERE, PLAYING, match.id))
    assert 'name="clock" value="off"' in pages[0]
    client_of(ben).post("/settings/presence/", {"hidden": "false"})
    assert PLAYING in seen_by(ana)[0]


@pytest.mark.parametrize("kind", [Kind.PRIVATE, Kind.PRACTICE, Kind.ARRANGED])
def test_only_a_public_match_is_offered_to_watch(ana, ben, kind):
    befriend(ana, ben)
    match = new_match(people=[ben] if kind == Kind.PRACTICE else [ben, make_user()], kind=kind)
    open_a_page(ben, match)
    assert all(PLAYING in page and match.id not in page for page in seen_by(ana))


def test_a_block_ends_both_follows_for_good_and_refuses_new_ones(ana, ben):
    befriend(ana, ben)
    block(ben, ana)
    client_of(ana).post("/players/ben/follow/")
    client_of(ben).post("/players/ana/follow/")
    unblock(ben, ana)
    assert not Follow.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_no_follow_slips_in_beside_a_block():
    def follow(one, other):
        client_of(one).post(f"/players/{other.username}/follow/")

    for _ in range(5):
        one, other = make_user(), make_user()
        race(lambda: follow(one, other), lambda: block(other, one))  # noqa: B023
    assert not Follow.objects.exists()


def test_closing_an_account_ends_its_follows(ana, ben):
    befriend(ana, ben)
    close_account(ben, timezone.now())
    assert not Follow.objects.exists()


def test_a_result_offers_to_follow_those_not_yet_followed(ana, ben):
    url = resigned(ben, [ana, ben]).get_absolute_url()
    assert "/players/ben/follow/" in seen_by(ana, url)[0]
    assert "/follow/" not in seen_by(make_user(), url)[0]
    answer = client_of(ana).post("/players/ben/follow/", headers={"Accept": "application/json"})
    assert answer.json() == {"message": "You follow ben."}
    assert "/follow/" not in seen_by(ana, url)[0]


def test_a_record_counts_only_what_was_decided_between_the_two(ana, ben):
    others = [make_user(), make_user()]
    beat(ana, ben)
    resigned(ben, [ana, ben])
    resigned(ana, [ben, ana])
    Match.objects.filter(pk=resigned(ana, [ana, ben]).pk).update(voided=True)
    resigned(ana, [ana, others[0]])
    partners = new_match("partners", [ana, others[0], ben, others[1]], keep_order=True)
    endings.resign(deal(partners).id, ana.pk, timezone.now())
    three = new_match(GAMES["draw"].with_options({"seats": 3}), [ana, ben, others[0]])
    three.seats.update(outcome="loss")
    assert "won 2, lost 1, drawn 0" in seen_by(ana, "/players/ben/")[0]
    assert "won 1, lost 2, drawn 0" in seen_by(ben, "/players/ana/")[0]
    assert "Your record" not in seen_by(make_user(), "/players/ben/")[0]


def test_recent_opponents_are_accounts_that_can_be_played_again(ana, ben):
    cat, blocked = make_user("cat"), make_user()
    for other in (cat, ben, blocked, make_guest(), cat):
        resigned(other, [ana, other])
    block(blocked, ana)
    assert company.recent_opponents(ana, timezone.now()) == [cat, ben]
    assert "/players/cat/follow/" in seen_by(ana)[0]


@pytest.mark.parametrize("path", ["/players/", "/leaderboards/duel/"])
@pytest.mark.parametrize("text", ["ben", " BE ", "@ben"])
def test_search_finds_an_account_that_has_never_played(client, ben, path, text):
    assert 'href="/players/ben/"' in client.get(path, {"q": text}).text


def test_search_leaves_out_guests_and_keeps_the_exact_name_among_many():
    many = [make_user(f"ben{number}") for number in range(company.MOST_SHOWN + 1)]
    exact, now = make_user("Ben"), timezone.now()
    make_guest()
    assert company.search("ben", now)[:2] == [exact, many[0]]
    assert company.search("guest", now) == []


@pytest.mark.parametrize("text", ["\0", "x" * 31])
def test_a_bad_search_is_refused(client, text):
    assert client.get("/players/", {"q": text}).status_code == 400
