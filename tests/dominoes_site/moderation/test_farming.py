import pytest
from django.contrib.auth.models import Permission
from pytest_django.asserts import assertContains, assertNotContains

from dominoes_site.moderation import actions, farming
from dominoes_site.moderation.models import Action
from games.models import Kind, Seat
from ratings.audit import find_drift
from tests.support.matches import deal, make_user, new_match
from tests.support.moderation import client_of, decision, resigned_match

FARMING = "/admin/games/match/farming/"
SLOW, LONG_AGO = {"lasting": 600}, {"ago": 31 * 86400}


def wins(winner, loser, count, **options):
    return [resigned_match(winner, loser, **options) for _ in range(count)]


def listed(desk):
    return [pair.players for pair in desk.get(FARMING).context["pairs"]]


def void_pair(desk, one, other, which="all"):
    data = {"reason": "Farming", "which": which}
    return desk.post(f"{FARMING}{one.pk}/{other.pk}/void/", data, follow=True)


def voided():
    log = Action.objects.filter(kind="void", moderator__username="mod", reason="Farming")
    return sorted(log.values_list("match", flat=True))


def test_quick_rated_forfeits_count_whoever_made_them(desk, ann, bob):
    farmed = wins(ann, bob, 2)
    for options in (SLOW, LONG_AGO, {"kind": Kind.PRIVATE}):
        resigned_match(ann, bob, **options)
    assert listed(desk) == []
    resigned_match(bob, ann)
    assert listed(desk) == [(ann, bob)]
    for words in ("2 by bob", "1 by ann"):
        assertContains(desk.get(FARMING), words)
    actions.void(farmed[0], decision())
    assert listed(desk) == []


def test_most_of_a_games_trophies_from_one_opponent_list_the_pair(desk, ann, bob):
    wins(ann, bob, 5, **SLOW, **LONG_AGO)
    assert listed(desk) == []
    resigned_match(ann, bob, **SLOW)
    for _ in range(5):
        resigned_match(ann, make_user())
    resigned_match(ann, make_user(), game="draw")
    assertContains(desk.get(FARMING), "ann: 6 of 11 in Duel")
    resigned_match(ann, make_user())
    assert listed(desk) == []


def test_partners_are_not_each_others_opponents(desk, ann, bob):
    cat, dan = make_user("cat"), make_user("dan")
    for match in wins(ann, bob, 3):
        Seat.objects.create(match=match, index=2, user=cat, outcome="win")
        Seat.objects.create(match=match, index=3, user=dan, outcome="loss")
    assert set(listed(desk)) == {(ann, bob), (bob, cat)}, "only bob forfeited"
    assertContains(desk.get(FARMING), "3 by bob", count=2)
    assert [farming.matches_between(ann, other).count() for other in (bob, cat, dan)] == [3, 0, 3]


@pytest.mark.parametrize("which", ["all", "quick"])
def test_one_action_voids_a_pairs_matches_and_no_others(desk, ann, bob, which):
    quick = wins(ann, bob, 2) + wins(bob, ann, 2, game="draw")
    slow = wins(ann, bob, 1, **SLOW)
    resigned_match(ann, make_user())
    actions.void(resigned_match(ann, bob), decision())
    assertContains(desk.get(FARMING), f'href="{FARMING}{ann.pk}/{bob.pk}/void/"')
    wanted = quick + slow if which == "all" else quick

    assertContains(void_pair(desk, ann, bob, which), f"{len(wanted)} matches were voided")
    assertNotContains(void_pair(desk, ann, bob, which), "were voided")

    assert voided() == sorted(match.id for match in wanted)
    trophies = {"duel": 30 if which == "all" else 60, "draw": 0}
    assert dict(ann.ratings.values_list("game", "trophies")) == trophies
    assert (listed(desk), find_drift()) == ([], [])


def test_voiding_a_pair_needs_the_rights_of_voiding_a_match(desk, moderator, owner, ann, bob):
    for other in (bob, moderator, owner):
        resigned_match(ann, other)
    clerk = make_user(is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_match"))
    assert void_pair(client_of(clerk), ann, bob).status_code == 403
    for other in (moderator, owner):
        assert void_pair(desk, ann, other).status_code == 403
    deal(new_match(people=[moderator, bob]))
    assert void_pair(desk, ann, bob).status_code == 403
    assert not Action.objects.filter(kind="void").exists()


def test_an_unknown_pair_is_not_found(desk, ann):
    assert desk.get(f"{FARMING}{ann.pk}/{10**30}/void/").status_code == 404
