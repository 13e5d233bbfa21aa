"""Every route and socket of a site that is for members only, as strangers and members find it."""

import re
from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone
from django.utils.regex_helper import normalize
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from dominoes_site import routing
from dominoes_site.members_only import OPEN
from dominoes_site.moderation import actions
from games.engine import GAMES
from lobby.models import Table
from tests.support.accounts import visitor
from tests.support.matches import make_guest, make_user
from tests.support.moderation import decision, resigned_match
from tests.support.tournaments import Evening, make_tournament

MARK = "zebedee"


@pytest.fixture(scope="module")
def site_variables():
    return {"DOMINOES_MEMBERS_ONLY": "true"}


@pytest.fixture
def club(site, settings):
    """What there is to hide, as values for the routes' parameters."""
    member, other = make_user(f"{MARK}{User.objects.count()}"), make_user()
    match = resigned_match(member, other)
    table = Table.objects.create(game="duel", is_private=True, created_at=timezone.now())
    settings.MEMBERS_ONLY = True
    return {
        "username": member.username,
        "match_id": match.id,
        "table_id": table.pk,
        "tournament_id": (tournament := make_tournament(member, name=MARK)).pk,
        "id": tournament.pk,
        "game": next(iter(GAMES)),
        "app_label": "accounts",
    }


def paths_of(patterns, values, prefix="/"):
    for pattern in patterns:
        text, names = normalize(pattern.pattern.regex.pattern)[0]
        path = prefix + text % {name: values.get(name, "1") for name in names}
        if isinstance(pattern, URLResolver):
            yield from paths_of(pattern.url_patterns, values, path)
        else:
            yield path


def is_refused(answer, path):
    if path.startswith("/api/"):
        return answer.status_code == 403 and answer.json()["error"]["code"] == "not_authenticated"
    return answer.status_code == 302 and answer.url.startswith("/accounts/login/?next=")


@pytest.mark.parametrize("who", [Client, lambda: visitor(make_guest())], ids=["new", "old guest"])
def test_a_stranger_is_refused_at_every_route_that_is_not_listed(club, who):
    stranger, paths = who(), set(paths_of(get_resolver().url_patterns, club))
    assert {"/api/v1/leaderboards/duel/", "/widgets/leaderboard/duel/", "/admin/"} < paths
    people, walked = User.objects.count(), set()
    for path in sorted(paths, key=lambda path: "logout" in path):
        walked.add(name := resolve(path).view_name)
        for answer in (stranger.get(path), stranger.post(path)):
            assert MARK not in answer.text.lower(), path
            if name not in OPEN and path != "/":
                assert is_refused(answer, path), path
                assert "no-store" in answer["Cache-Control"], path
    assert walked > OPEN
    assert User.objects.count() == people


def banned_member():
    actions.ban(account := make_user(), timezone.now() + timedelta(days=1), decision("Rudeness"))
    return User.objects.get(pk=account.pk)


def test_a_banned_member_is_shown_only_their_ban_until_it_ends(club):
    outcast = visitor(account := banned_member())
    for path in paths_of(get_resolver().url_patterns, club):
        if resolve(path).view_name not in {*OPEN, "download_data"}:
            answer = outcast.get(path)
            assert answer.status_code == 403, path
            assert "Rudeness" in answer.text, path
            # Links back to the page repeat its address.
            assert MARK in path or MARK not in answer.text.lower(), path
    User.objects.filter(pk=account.pk).update(banned_until=timezone.now())
    assert club["username"] in outcast.get(f"/matches/{club['match_id']}/").text


def test_a_banned_member_can_download_their_data_and_close_their_account(club):
    outcast = visitor(account := banned_member())
    for path in ("/", "/privacy/", "/settings/close/"):
        # A page that listened would be reloaded by its refused socket, again and again.
        assert not re.findall('live.js|href="/lobby/"', outcast.get(path).text), path
    assert outcast.post("/settings/download/").json()["account"]["username"] == account.username
    account.set_password("a long password")
    account.save()
    visitor(account).post("/settings/close/", {"password": "a long password"})
    assert not User.objects.get(pk=account.pk).is_active


def test_a_stranger_is_refused_at_every_socket_and_a_member_is_not(site, club):
    member = User.objects.get(username=club["username"])
    paths = [path for path in paths_of(routing.urlpatterns, club) if path != "/"]
    assert f"/ws/matches/{club['match_id']}/" in paths
    others = [{"player": make_guest()}, {"player": banned_member()}]
    for path in paths:
        for session in ({}, {"session": "expired"}, *others):
            with site.socket(path, **session) as socket, pytest.raises(ConnectionClosed) as closed:
                socket.connection.recv(timeout=30)
            assert closed.value.rcvd.code == 4401, path
        with site.socket(path, token="dom_madeup") as socket:
            socket.next("refused")
            assert len(socket.frames) == 1, path
            with pytest.raises(ConnectionClosed):
                socket.connection.recv(timeout=30)
    with site.socket(f"/ws/matches/{club['match_id']}/", member) as socket:
        assert club["username"] in str(socket.next("state"))


def test_probes_and_all_that_the_door_loads_stay_open(site):
    with httpx.Client(base_url=site.url, trust_env=False) as stranger:
        door = stranger.get("/").text
        assert "you need an invitation" in door
        links = set(re.findall(r'(?:href|src)="(/[^"]*)', door)) - {"/accounts/signup/"}
        for path in [*links, "/ping", "/healthz", "/service-worker.js", "/offline/"]:
            assert stranger.get(path).is_success, path
        assert stranger.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"


def test_a_part_of_a_page_asks_for_the_whole_to_be_reloaded(club, client):
    answer = client.get("/lobby/banner/", headers={"HX-Request": "true"})
    assert (answer.status_code, answer["HX-Refresh"], answer.text) == (403, "true", "")


@pytest.mark.parametrize("path", ["/api/v1/players/{username}/", "/widgets/leaderboard/duel/"])
def test_no_shared_cache_may_keep_what_a_member_is_shown(club, path):
    answer = visitor(make_user()).get(path.format(**club))
    assert answer.status_code == 200
    assert re.findall("private|public", answer["Cache-Control"]) == ["private"]
    assert "Cookie" in answer["Vary"]


def test_a_member_is_promised_no_guests(club):
    evening = Evening().start()
    season = evening.repeated().tournament.season.get_absolute_url()
    member = visitor(evening.organiser)
    table = member.post("/lobby/invite/", {"game": "duel"}).url
    member.post(f"{table}listing/", {"listed": "true"})
    assert "The lobby lists this table" in member.get(table).text
    pages = ["/", "/lobby/", "/tournaments/new/", "/api/v1/docs/", "/puzzles/", table]
    for path in (*pages, evening.url, f"{evening.url}entrants/", f"{season}merge/"):
        text = re.sub(r"<[^>]*>", "", member.get(path).text)
        assert not re.findall("(?i)guest|no sign-up|needs an account|no key", text), path
