from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from ratings.audit import find_drift
from ratings.ladders import Ladder, Measure
from tests.support.ladders import beat
from tests.support.matches import deal, make_user, new_match

pytestmark = pytest.mark.django_db


def listed(after=timedelta()):
    ladder = Ladder("duel", Measure.RATING, timezone.now() + after)
    names = [row.rating.user.username for row in ladder[:]]
    assert len(ladder) == len(names)
    return names


def decision():
    return actions.Decision(None, "Cheating", timezone.now())


def test_the_ladder_follows_a_ban_a_shorter_one_an_unban_and_a_closure():
    ann, bob = make_user("ann"), make_user("bob")
    beat(ann, bob)
    actions.ban(ann, None, decision())
    assert listed(after=timedelta(days=9000)) == ["bob"]
    ann.refresh_from_db()
    actions.ban(ann, timezone.now() + timedelta(days=1), decision(), shortens=actions.ban_mark(ann))
    assert (listed(), listed(after=timedelta(days=2))) == (["bob"], ["ann", "bob"])
    actions.unban(ann, decision())
    assert listed() == ["ann", "bob"]
    close_account(bob, timezone.now())
    assert listed() == ["ann"]
    assert find_drift() == []


def test_a_ban_that_forfeits_a_first_match_does_not_put_its_player_on_the_ladder():
    ann, bob = make_user("ann"), make_user("bob")
    deal(new_match("duel", [ann, bob]))
    actions.ban(ann, None, decision())
    assert ann.ratings.get().losses == 1
    assert listed() == ["bob"]


def test_a_ban_made_by_hand_is_reported_and_can_be_mended():
    beat(make_user("ann"), make_user("bob"))
    User.named("ann").update(banned_at=timezone.now())
    assert find_drift() == ["ann in duel: the ladder and the account's ban differ"]
    call_command("check_ratings", "--recount")
    assert listed() == ["bob"]
