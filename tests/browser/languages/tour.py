"""A walk through every kind of page, which names no word and so suits any language.

Each part takes a function that opens a page as a player, and yields a name and a page at each stop.
"""

import random
from datetime import timedelta

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.models import Authenticator
from django.template.loader import render_to_string
from django.utils import timezone, translation
from playwright.sync_api import expect

from games.catalogue import CATALOGUE
from games.engine import GAMES
from games.history import reviewing
from games.models import Kind, Ruling, Shelf
from games.puzzles.shelves import puzzle_at
from games.services.endings import abort_by_moderator
from lobby.models import Queue
from lobby.services import asking, joining
from lobby.services.joining import Setup
from lobby.tournaments.services import organising
from lobby.waiting import SHORT_WAIT
from tests.browser.table.arranging import is_between_rounds, plays, record_until
from tests.browser.table_page import end, held, open_table, part
from tests.games.puzzles.plain import sort_moves
from tests.support.bots import make_bot
from tests.support.friends import befriend, open_a_page
from tests.support.ladders import ban, beat
from tests.support.matches import (
    PASSWORD,
    make_guest,
    make_user,
    new_match,
    play_randomly,
    play_record,
    user_at,
)
from tests.support.replays import blundered
from tests.support.second_factors import code_for, give_app
from tests.support.tournaments import Evening

READ_OUT_KEYS = "ehpcnstlomm"


def visit(page, *paths):
    for path in paths:
        page.goto(path)
        yield path, page


def refused(page, path, **fields):
    """The page of a form that was sent with these faults in it."""
    page.goto(path)
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_navigation():
        page.locator("main form[method=post]").first.evaluate("(form) => form.submit()")
    return f"{path} refused", page


def open_pages(page_for):
    winner, page = make_user(), page_for(None)
    for _ in range(2):
        beat(winner, make_user())
    yield from visit(page, "/", "/lobby/", "/puzzles/", "/strategy/", "/tournaments/")
    yield from visit(page, *(f"/rules/{game}/" for game in CATALOGUE))
    yield from visit(page, "/leaderboards/duel/", "/leaderboards/draw/?ladder=trophies")
    yield from visit(page, f"/players/{winner.username}/", "/widgets/", "/nowhere/")
    yield from visit(page, "/widgets/leaderboard/duel/", "/offline/", "/privacy/")


def account_pages(page_for):
    player, other, page = make_user(email="one@example.com"), make_user(), page_for(None)
    address = EmailAddress.objects.create(user=player, email=player.email, primary=True)
    yield refused(page, "/accounts/login/", login=player.username, password="wrong")
    yield refused(page, "/accounts/signup/", username="?", email="?", password1="1234")
    yield refused(page, "/accounts/password/reset/")
    yield refused(
        page, "/accounts/password/recover/", code="?", password1=PASSWORD, password2=PASSWORD
    )
    yield from visit(page, "/accounts/password/reset/done/", "/accounts/password/reset/key/1-2/")
    yield from visit(page, "/accounts/password/reset/key/done/", "/accounts/inactive/")
    yield from visit(page, f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
    yield from visit(page, "/accounts/confirm-email/expired/")

    page = page_for(player)
    for game in GAMES:
        new_match(game, [player], kind=Kind.PRACTICE)
    beat(player, other)
    beat(other, player, "draw")
    abort_by_moderator(new_match(people=[player, other]).id, timezone.now())
    befriend(player, other)
    open_a_page(other)
    yield from visit(page, "/players/?q=1")
    yield from visit(page, "/", f"/players/{player.username}/", f"/players/{other.username}/")
    yield from visit(
        page, "/settings/", "/settings/emblem/", "/accounts/email/", "/accounts/logout/"
    )
    yield refused(page, f"/players/{other.username}/report/")
    yield refused(page, "/settings/close/")
    yield refused(page, "/accounts/recovery-code/", password=PASSWORD)
    yield refused(page, "/accounts/recovery-code/")
    yield refused(page, "/accounts/tokens/", password=PASSWORD)
    yield from visit(page, "/accounts/tokens/", "/accounts/bot/")
    yield refused(page, "/accounts/reauthenticate/", password="wrong")
    yield refused(page, "/accounts/password/change/", oldpassword="wrong")
    ban(player, timezone.now() + timedelta(days=1))
    player.ban_reason = "…"
    player.save()
    yield from visit(page_for(player), "/lobby/")


def second_factor_pages(page_for):
    player, at = make_user(), "/accounts/2fa/"
    page = page_for(player)
    yield from visit(page, at)
    give_app(player)
    yield refused(page, f"{at}reauthenticate/", code="?")
    refused(page, f"{at}reauthenticate/", code=code_for())
    yield from visit(page, f"{at}webauthn/add/", f"{at}totp/deactivate/")
    yield refused(page, f"{at}recovery-codes/generate/")
    yield from visit(page, at)
    Authenticator.objects.filter(user=player, type="totp").delete()
    yield refused(page, f"{at}totp/activate/", code="?")


def error_pages(page_for):
    page = page_for(None)
    page.goto("/nowhere/")
    with translation.override(page.locator("html").get_attribute("lang")):
        for name in ("400", "403", "403_csrf", "429", "500"):
            html = render_to_string(f"{name}.html")
            page.route(
                f"**/{name}/",
                lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
            )
    yield from visit(page, "/400/", "/403/", "/403_csrf/", "/429/", "/500/")


def lobby_pages(page_for):
    host, other, now = make_user(), make_user(), timezone.now()
    page, visitor = page_for(host), page_for(None)
    open_a_page(bot := make_bot())
    yield from visit(page, "/bots/", f"/players/{other.username}/challenge/")
    bot.connections.all().delete()
    for game in ("mexican-train", "partners"):
        page.goto("/")
        page.check(f"[name=game][value={game}]")
        with page.expect_navigation():
            page.locator("[formaction$='/invite/']:visible").click()
        page.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
        yield f"a table of {game}", page
    visitor.goto(table := page.url)
    yield "an invitation", visitor
    with visitor.expect_navigation():
        visitor.locator("[action$='/join/'] .button-primary").click()
    yield "a seat at a table", visitor
    joining.leave_table(host)
    visitor.goto(table)
    yield "a cancelled table", visitor
    befriend(host, other)
    open_a_page(other)
    pairs = Setup(GAMES["partners"].with_options({"style": "cuban"}), "quick", 30)
    listed = joining.open_private_table(other, pairs, now, is_listed=True)
    yield from visit(page_for(other), listed.get_absolute_url())
    asking.invite(other, listed.pk, host, now)
    yield from visit(page, "/lobby/")
    asking.challenge(other, host, Setup(GAMES["draw"], "quick", 15), now, rated=True)
    yield from visit(page, "/lobby/")
    joining.leave_table(other)
    queues = [Queue("partners", "quick"), Queue("fives-and-threes", "quick"), Queue("duel")]
    joining.find_match(other, queues, timezone.now())
    yield from visit(page, "/", "/lobby/")
    wanted = [queues[0], Queue("mexican-train", "standard")]
    waiting = joining.find_match(host, wanted, timezone.now() - SHORT_WAIT)
    yield from visit(page, waiting.get_absolute_url())
    for player in (host, other):
        joining.leave_table(player)


def tournament_pages(page_for):
    evening = Evening(players=0, game="partners", rounds=1, name="2030")
    guests = [evening.enter(make_guest(), name=str(number)) for number in range(101, 107)]
    organiser, entrant = page_for(evening.organiser), page_for(guests[0])
    yield refused(organiser, "/tournaments/new/")
    yield from visit(page_for(None), evening.url, f"{evening.url}screen/")
    yield from visit(entrant, evening.url)
    # Or the first round would call it away to its table.
    entrant.goto("about:blank")
    evening.start()
    yield from visit(organiser, evening.url, f"{evening.url}entrants/", "/tournaments/")
    yield from visit(organiser, f"{evening.url}rounds/1/tables/1/", f"{evening.url}screen/")
    # With the bye, a draw with unequal scores gives the podium three steps.
    played = evening.tournament.pairings.get(table=1)
    organising.set_result(evening.id, played.pk, Ruling.DRAW, [100, 100], evening.now)
    evening.tend()
    yield from visit(entrant, evening.url, f"{evening.url}screen/")
    yield from visit(organiser, f"{evening.url}repeat/", f"{evening.url}deputy/")
    season = evening.repeated().tournament.season.get_absolute_url()
    yield from visit(organiser, f"{evening.url}results/", season, f"{season}merge/")


def has_a_play(state):
    return (
        state.turn == 0 and len(state.board.laid) >= 8 and len(state.hands[0]) > 1 and plays(state)
    )


def practice(page_for, game, wanted):
    match = new_match(game, [guest := make_guest()], kind=Kind.PRACTICE)
    return open_table(page_for(guest), play_record(match, record_until(game, wanted)))


def tables_in_play(page_for):
    for game in CATALOGUE:
        page = practice(page_for, game, has_a_play)
        yield f"{game} in play", page
        for key in f"{READ_OUT_KEYS}i":
            page.keyboard.press(key)
        expect(part(page, "hint-note")).to_be_visible()
        yield f"{game} with a hint", page
        if game == "partners":
            for dialog in ("options", "rules", "moves", "keys", "resign"):
                page.locator(f"[data-opens={dialog}-dialog]").first.dispatch_event("click")
                yield f"the {dialog} dialog", page
                page.keyboard.press("Escape")
        page.close()


def is_over(state):
    return state.winners is not None


def endings(page_for):
    for game, wanted in [
        ("all-fives", is_between_rounds),
        ("mexican-train", is_between_rounds),
        ("partners", is_between_rounds),
        ("duel", is_over),
        ("partners", is_over),
    ]:
        page = practice(page_for, game, wanted)
        expect(part(page, "summary")).to_be_visible()
        yield f"{game} {wanted.__name__}", page
        page.close()
    match = play_randomly(new_match("draw"), random.Random(1))
    yield "a rated result", open_table(page_for(user_at(match, 0)), match)
    yield "a result for a spectator", open_table(page_for(None), match)


def learning(page_for):
    page = page_for(guest := make_guest())
    for game in CATALOGUE:
        page.goto(f"/learn/{game}/")
        expect(page.locator(".held.is-hinted")).to_be_visible()
        yield f"the lesson of {game}", page

    yield from visit(page, "/puzzles/daily/", "/puzzles/easy/")
    part(page, "hint").click()
    expect(part(page, "unseen")).to_be_visible()
    yield "a puzzle with help", page
    wrong = sort_moves(puzzle_at(Shelf.EASY, 1).start)[1][0]
    held(page, wrong.tile).click()
    if page.locator(".end.is-target").count():
        end(page, wrong.place).click()
    expect(part(page, "summary")).to_be_visible()
    yield "a wrong move in a puzzle", page

    match = blundered(guest)
    reviewing.ask(
        match.seat_list[0], timezone.now(), lambda seat: reviewing.run(seat, timezone.now)
    )
    page.goto(f"/matches/{match.id}/replay/?move=3")
    expect(part(page, "prospects")).to_be_visible()
    yield "a replay", page
    page.click("[data-shows=review]")
    yield "a review", page
    page.goto(f"/matches/{match.id}/mistakes/")
    part(page, "reveal").click()
    yield "a mistake", page


PARTS = (
    open_pages,
    account_pages,
    second_factor_pages,
    error_pages,
    lobby_pages,
    tournament_pages,
    tables_in_play,
    endings,
    learning,
)
#: The tour sends bad forms and asks for a page that is not there.
EXPECTED_ERRORS = ("status of 400", "status of 404")
