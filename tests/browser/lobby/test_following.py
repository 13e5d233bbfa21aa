"""Finding a good opponent again, by clicking."""

import random

from playwright.sync_api import expect

from tests.browser.audit import audit_everywhere
from tests.browser.lobby.company import ON_A_PHONE, match_on
from tests.browser.table_page import open_table
from tests.support.friends import befriend
from tests.support.matches import make_user, new_match, play_randomly


def test_two_follow_each_other_from_a_result_and_one_tap_challenges(new_page):
    ana, ben = make_user("ana"), make_user("ben")
    played = play_randomly(new_match(people=[ana, ben]), random.Random(1))
    hers, his = (open_table(new_page(player, **ON_A_PHONE), played) for player in (ana, ben))
    for page, name in ((hers, "ben"), (his, "ana")):
        page.get_by_role("button", name=f"Follow {name}").click()
        expect(page.get_by_text(f"You follow {name}.")).to_be_visible()
    his.goto("/rules/duel/")
    hers.goto("/players/")
    expect(hers.locator("#friends")).to_contain_text("On the site")
    audit_everywhere(hers)
    hers.get_by_label("Game for a challenge").select_option("all-fives")
    hers.get_by_role("button", name="Challenge ben").click()
    his.get_by_role("button", name="Accept").click()
    assert match_on(hers).game == match_on(his).game == "all-fives"


def test_a_friend_is_invited_and_a_stranger_fills_the_listed_table(new_page):
    befriend(cat := make_user("cat"), dan := make_user("dan"))
    host, friend, stranger = (new_page(one, **ON_A_PHONE) for one in (cat, dan, make_user()))
    friend.goto("/rules/duel/")
    stranger.goto("/lobby/")
    host.goto("/")
    host.get_by_label("Draw Dominoes").check()
    host.get_by_role("radio", name="3", exact=True).check()
    host.get_by_role("button", name="Play with friends").click()
    host.get_by_role("button", name="Invite dan").click()
    friend.get_by_role("button", name="Accept").click()
    expect(host.get_by_role("list", name="Seats")).to_contain_text("dan")
    host.get_by_role("button", name="List it in the lobby").click()
    stranger.get_by_role("button", name="Join cat").click()
    host.get_by_role("button", name="Start", exact=True).click()
    assert len(match_on(stranger).people) == 3
