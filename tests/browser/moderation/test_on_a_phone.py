import random

from playwright.sync_api import expect

from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import page_of
from dominoes_site.moderation.models import Action
from tests.browser.audit import PHONE, sideways_scroll
from tests.support.matches import make_user, new_match, play_randomly
from tests.support.moderation import decision, make_moderator, make_report, resigned_match

PAST_THE_EDGE = """() => [...document.querySelectorAll("#container *")]
  .filter((node) => node.checkVisibility() && !node.closest(".visually-hidden"))
  .filter((node) => node.getBoundingClientRect().right > innerWidth + 1)
  .map((node) => node.outerHTML.slice(0, 80))"""


def test_every_page_fits_and_a_pair_can_be_voided(new_page):
    ann, cheat = make_user("ann"), make_user("W" * 30)
    match = play_randomly(new_match(people=[ann, cheat]), random.Random(1))
    for _ in range(5):
        resigned_match(cheat, ann)
    report, _ = (make_report(ann, cheat, "Knew my tiles. " * 9 + "A" * 60, match) for _ in range(2))
    actions.ban(cheat, None, decision("Farming, and then some more farming"))
    desk = new_page(make_moderator("mod"), viewport=PHONE)
    lists = ["", "accounts/user/", "games/match/", "games/match/farming/", "moderation/action/"]
    for url in (
        *(f"/admin/{path}" for path in lists),
        *map(page_of, (cheat, match, report, Action.objects.get(kind="ban"))),
        page_of(report).replace("change", "ban"),
        "/admin/accounts/user/fair-play/",
        "/admin/moderation/report/",
    ):
        desk.goto(url)
        assert desk.evaluate(PAST_THE_EDGE) + sideways_scroll(desk) == [], url
    excerpt = desk.locator(".field-excerpt").first
    assert excerpt.bounding_box()["width"] > 300
    expect(excerpt).to_have_attribute("data-label", "Text")

    desk.get_by_role("link", name="Farming", exact=True).click()
    desk.get_by_role("link", name="Void their matches").click()
    desk.get_by_label("Only the quick forfeits (5)").check()
    desk.get_by_label("Reason").fill("Farming")
    assert desk.evaluate(PAST_THE_EDGE) + sideways_scroll(desk) == []
    desk.get_by_role("button", name="Void their matches").click()
    expect(desk.get_by_text("5 matches were voided")).to_be_visible()
