"""A visitor finds a bot as it comes online, and sits down with it in one tap."""

import httpx
from playwright.sync_api import expect

from tests.browser.audit import audit_everywhere
from tests.support.bots import make_bot, token_for


def accept(site, lobby, token):
    [table] = lobby.next("challenges", lambda message: message["tables"])["tables"]
    headers = {"Authorization": f"Bearer {token}"}
    joined = httpx.post(f"{site.url}/tables/{table}/join/", headers=headers, trust_env=False)
    return joined.headers["Location"]


def test_a_visitor_plays_a_bot_that_comes_online(site, new_page):
    bot, page = make_bot(), new_page()
    token = token_for(bot)
    page.goto("/lobby/")
    # Its owner's page does not put it online.
    with site.socket("/ws/pages/", bot) as owners_page:
        owners_page.next("beat")
        assert not bot.connections.exists()
    with site.socket("/ws/lobby/?personal", token=token) as lobby:
        page.click("#to-bots")
        page.wait_for_url("**/bots/")
        audit_everywhere(page)
        page.click(f"#challenge-{bot.pk}")
        path = accept(site, lobby, token)
        expect(page.locator(".seat-bot")).to_have_text("Bot")
        with site.socket("/ws" + path, token=token) as table:
            table.next("state")
            table.send("resign")
            table.until(lambda state: state["result"])
        page.click("[data-part=join-table] button")
        page.wait_for_url("**" + accept(site, lobby, token))
        watcher = new_page()
        watcher.goto("/bots/")
        expect(watcher.locator("main")).to_contain_text("Playing now")
    expect(watcher.locator("main")).to_contain_text("There is no bot to challenge")
