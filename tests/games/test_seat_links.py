"""A link to an absent guest's seat shows no hand, and takes nothing from the seat's owner."""

import gzip
import json
import random

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.export import gzipped_export
from games.engine import GAMES
from games.frames import pushes
from games.models import Kind, Phase, SeatLink
from games.refusals import RefusedError
from games.services import guest_seats, rematches, stand_ins
from tests.support.accounts import sign_in, visitor
from tests.support.lapsing import neglect
from tests.support.matches import make_guest, make_user, new_match, play_randomly, user_at
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def private(game="draw", people=None, clocked=False):
    people = people or [make_user(), make_guest()]
    options = {"kind": Kind.PRIVATE, "clocked": clocked, "keep_order": True}
    if game == "draw":
        options["length"] = "standard"  # One round of random moves can score 100.
    return Scene(game, people, host_id=people[0].pk, **options).deal()


def link_to(scene, seat, by=0):
    guest_seats.offer_link(scene.match.id, scene.user_id(by), seat)
    secret = SeatLink.objects.get(owner=scene.user_id(seat), user=None).secret
    return f"/matches/{scene.match.id}/seat/{secret}/"


def take(scene, client=None, seat=1):
    """The seat's person goes, and someone uses a link to it."""
    client = client or Client()
    scene.leave(seat)
    assert client.post(link_to(scene, seat)).url == scene.match.get_absolute_url()
    scene.arrive(seat)
    return client


def state_on_page(client, scene):
    return client.get(scene.match.get_absolute_url()).context["state"]


def finish_round(scene):
    play_randomly(scene.match, random.Random(1), scene.now, lambda m: m.phase == Phase.WAITING)


def but_for_the_seat(state):
    return {key: value for key, value in state.items() if key not in ("seat", "hand_hidden")}


@pytest.mark.parametrize("game", GAMES)
def test_the_links_user_sees_of_the_hand_in_play_only_what_a_spectator_does(game):
    scene, spectator, rng = private(game), Client(), random.Random(2)
    play_randomly(scene.match, rng, scene.now, lambda match: match.version > 5)
    holder, url = take(scene), scene.match.get_absolute_url()

    def frames_agree(match):
        push = pushes.state_push(match, scene.now)
        own, watching = (json.loads(pushes.state_frame(push, pk)) for pk in (user_id, None))
        assert (own["seat"], but_for_the_seat(own)) == (1, but_for_the_seat(watching))
        return match.phase == Phase.WAITING

    user_id = scene.user_id(1)
    assert state_on_page(holder, scene)["hand"] == []
    play_randomly(scene.match, rng, scene.now, frames_agree)
    play_randomly(scene.match, rng, scene.now)
    assert holder.get(f"{url}deals/1/").json() == spectator.get(f"{url}deals/1/").json()
    own, watched = (one.get(f"{url}replay/1/").json()["states"] for one in (holder, spectator))
    assert list(map(but_for_the_seat, own)) == list(map(but_for_the_seat, watched))
    page = holder.get(f"{url}replay/").context
    assert (page["state"]["hand"], page["review"]) == ([], None)
    assert holder.post(f"{url}review/").status_code in (403, 404)
    assert holder.get(f"{url}mistakes/").status_code == 302


def test_signing_in_and_downloading_ones_data_shows_no_more():
    scene, account = private(), make_user()
    sign_in(take(scene), account.username)
    finish_round(scene)
    scene.deal()
    [match] = json.loads(gzip.decompress(gzipped_export(account, timezone.now())))["matches"]
    assert [len(played["hand"]) for played in match["rounds"]] == [0, 7]
    assert not any("tile" in event for event in match["rounds"][0]["events"])


@pytest.mark.parametrize("clocked", [False, True])
def test_a_computer_plays_the_hand_out_and_the_links_user_takes_over_at_the_next_deal(clocked):
    scene = private(clocked=clocked)
    holder = take(scene)
    assert scene.seen_by(0)["players"][1]["stand_in"]
    with pytest.raises(RefusedError, match="when this round is over"):
        stand_ins.reclaim_seat(scene.match.id, scene.user_id(1), scene.now)
    finish_round(scene)
    scene.ready(0)
    assert scene.match.phase == Phase.WAITING
    scene.ready(1)
    state = state_on_page(holder, scene)
    assert (len(state["hand"]), state["players"][1]["computer"]) == (7, None)


def test_a_match_that_ends_in_that_hand_is_no_forfeit_and_can_be_played_again():
    scene = private("duel")
    owner = user_at(scene.match, 1)
    take(scene)
    scene.resign(0)
    assert scene.match.seat_list[1].outcome == "win"
    for seat in (0, 1):
        rematches.wish_rematch(scene.match.id, scene.user_id(seat), True, scene.now)
    visitor(owner).get("/")
    assert owner.seats.count() == 2


def test_the_owner_has_the_seat_back_on_returning_and_the_links_user_is_out():
    scene = private()
    owner, hand = user_at(scene.match, 1), scene.seen_by(1)["hand"]
    holder = take(scene)
    ousted = scene.user_id(1)
    assert state_on_page(visitor(owner), scene)["hand"] == hand
    scene.arrive(1)
    assert scene.seen_by(0)["players"][1].items() >= {"computer": None, "regained": True}.items()
    frame = pushes.state_frame(pushes.state_push(scene.match, scene.now), ousted)
    assert json.loads(frame)["seat"] is None
    assert "has gone back to its owner" in holder.get(scene.match.get_absolute_url()).text


def test_a_second_link_takes_nothing_from_the_first_ones_user_nor_shows_them_a_hand():
    scene = private()
    owner = user_at(scene.match, 1)
    first = take(scene)
    finish_round(scene)
    scene.deal()
    second = take(scene)
    finish_round(scene)
    scene.deal()
    assert scene.seen_by(0)["players"][1]["link_uses"] == 2
    assert state_on_page(first, scene).items() >= {"seat": 1, "hand": []}.items()
    assert state_on_page(second, scene)["seat"] is None
    assert len(state_on_page(visitor(owner), scene)["hand"]) == 7
    assert state_on_page(first, scene)["seat"] is None


def test_a_host_who_signs_in_as_the_links_user_gives_the_seat_back():
    scene = private()
    owner = scene.user_id(1)
    sign_in(take(scene), user_at(scene.match, 0).username)
    assert scene.user_id(1) == owner


@pytest.mark.parametrize("obstacle", ["another match", "a block", "a ban"])
def test_signing_in_to_an_account_that_cannot_have_the_seat_costs_its_owner_nothing(obstacle):
    scene, account = private(clocked=True), make_user()
    owner, holder = user_at(scene.match, 1), take(scene)
    finish_round(scene)
    if obstacle == "another match":
        new_match(people=[account, make_user()])
    elif obstacle == "a block":
        Block.objects.create(blocker=user_at(scene.match, 0), blocked=account)
    else:
        User.objects.filter(pk=account.pk).update(banned_at=timezone.now())
    sign_in(holder, account.username)
    assert (scene.match.is_live, scene.user_id(1)) == (True, owner.pk)


def test_a_links_user_who_closes_their_account_forfeits_nothing_of_the_owners():
    scene, account = private(), make_user()
    owner = scene.user_id(1)
    take(scene, visitor(account))
    finish_round(scene)
    close_account(account, scene.now)
    assert (scene.match.is_live, scene.user_id(1)) == (True, owner)


@pytest.mark.parametrize("clocked", [False, True])
def test_the_computer_stops_playing_for_an_owner_who_is_back_on_another_page(clocked):
    scene = private(clocked=clocked)
    owner = user_at(scene.match, 1)
    take(scene)
    visitor(owner).get("/")
    seat = scene.match.seat_list[1]
    assert (seat.user, seat.is_computer) == (owner, False)


def test_a_match_goes_on_for_a_links_user_when_the_only_other_person_leaves():
    scene = private("mexican-train")
    take(scene)
    scene.resign(0)
    finish_round(scene)
    scene.ready(1)
    assert len(scene.seen_by(1)["hand"]) == 15


def test_the_owner_is_not_deleted_while_their_seat_is_played():
    scene = private()
    owner = scene.user_id(1)
    take(scene)
    neglect(scene.now, 1)
    assert User.objects.filter(pk=owner).exists()


def test_a_link_works_once_and_only_when_confirmed(client):
    scene = private(people=[make_user(), make_user("guest-ines", is_guest=True, guest_name="Inés")])
    scene.leave(1)
    link, owner = link_to(scene, 1), scene.user_id(1)
    assert link == link_to(scene, 1)
    assert link.split("/")[-2] not in str([scene.seen_by(seat) for seat in (0, 1, None)])
    assert "Inés" in client.get(link).text
    assert scene.user_id(1) == owner
    for _ in range(2):
        assert client.post(link).url == scene.match.get_absolute_url()
    assert scene.seen_by(0)["players"][1].items() >= {"link_uses": 1, "name": "Inés"}.items()
    assert Client().post(link).status_code == 410


@pytest.mark.parametrize(
    ("seat", "by", "is_away"), [(1, 3, True), (3, 0, True), (1, 0, False), (9, 0, False)]
)
def test_only_the_host_gets_a_link_and_only_to_an_absent_guests_seat(seat, by, is_away):
    scene = private("partners", [make_user(), make_guest(), make_guest(), make_user()])
    if is_away:
        scene.leave(seat)
    with pytest.raises(RefusedError):
        link_to(scene, seat, by)


def test_anyone_playing_can_give_the_host_their_seat_back(client):
    scene = private(people=[make_guest(), make_user()])
    scene.leave(0)
    client.post(link_to(scene, 0, by=1))
    assert scene.user_id(0) == client.session["guest_id"]


def test_a_link_dies_when_the_owner_returns_and_gives_nobody_a_second_hand(client):
    scene = private()
    scene.leave(1)
    link, owner = link_to(scene, 1), user_at(scene.match, 1)
    visitor(user_at(scene.match, 0)).post(link)
    assert (scene.user_id(1), client.get(link).status_code) == (owner.pk, 200)
    visitor(owner).get("/")
    assert client.post(link).status_code == 410
    assert scene.user_id(1) == owner.pk
