"""Requests that carry a secret link, which no log may record."""

from urllib.parse import quote

SECRET = "open-sesame"
LINKS = [
    f"/accounts/password/reset/key/1-{SECRET}/",
    f"/accounts/confirm-email/MQ:{SECRET}/",
    f"/guest/{SECRET}/",
    f"/guest/{SECRET}",
    f"/matches/4fJx0qLr8ZpA/seat/{SECRET}/",
    f"/tables/4fJx0qLr8ZpA/seat/{SECRET}/",
    f"/tournaments/4fJx0qLr8ZpA/entry/{SECRET}/",
    f"/not-yet-a-route/{SECRET}/",
]
ADDRESSES = [
    *LINKS,
    *(f"/es{link}" for link in LINKS),
    *(f"/accounts/login/?next={link}" for link in LINKS),
    *(f"/?next={quote(link, safe='')}" for link in LINKS),
]


def visit_every_link(browser):
    """The statuses. The last request is for `/lobby/`."""
    return {
        browser.get(address, headers={"Referer": f"https://localhost{LINKS[0]}"}).status_code
        for address in [*ADDRESSES, "/lobby/"]
    }
