"""Learning from a review: trying a mistake again, every move's chance, and a crowded chart."""

import re
from itertools import pairwise

from django.utils import timezone
from playwright.sync_api import expect

from games.bots import Advice, Grade, Judgement, Reason, Review
from games.engine import positions
from games.history import reviewing
from tests.browser.audit import DESKTOP, audit
from tests.browser.table_page import PHONE, end, held, part
from tests.support.matches import make_guest, user_at
from tests.support.replays import blundered, played_out, store_review

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
EDGES = "(all) => all.map((one) => one.getBoundingClientRect()).map((box) => [box.left, box.right])"


def play(page, tile, place):
    held(page, tile).click()
    if page.locator(".end.is-target").count():
        end(page, place).click()


def test_a_planted_blunder_is_tried_again_with_its_answer_hidden(new_page):
    guest = make_guest()
    match, page = blundered(guest), new_page(guest, **STILL_PHONE)
    reviewing.ask(
        match.seat_list[0], timezone.now(), lambda seat: reviewing.run(seat, timezone.now)
    )
    page.goto(f"/matches/{match.id}/replay/?move=3#review")
    blunder = page.get_by_role("link", name="Blunder Move 3")
    expect(blunder).to_contain_text(re.compile(r"You chose 4-0 on end A, .* from \d+% to \d+%"))
    expect(part(page, "report")).not_to_contain_text("4-4")
    expect(part(page, "prospects").locator("li").first).to_have_text(
        re.compile(r"4-4 on end A \d+%")
    )

    page.get_by_role("link", name="Learn from your mistakes").click()
    line = part(page, "coach-line")
    while "Move 3" not in expect_a_question(line):
        page.get_by_role("button", name="Show me").click()
        expect(page.locator(".held.is-hinted")).to_be_visible()
        page.get_by_role("button", name="Next mistake").click()
    page.reload()
    expect(line).to_have_text("Move 3: you chose 4-0 on end A. Find a better move.")
    expect(page.locator(".is-hinted")).to_have_count(0)
    expect(part(page, "status")).to_be_visible()
    audit(page)
    play(page, "4-0", "left")
    expect(line).to_contain_text("That is what you chose")
    play(page, "4-4", "left")
    expect(line).to_contain_text(re.compile(r"Yes\. .*add up to 20.* rises from \d+% to \d+%"))
    expect(part(page, "status")).to_be_hidden()
    expect(page.locator(".fact-count")).to_have_count(0)
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".held.is-hinted")).to_be_visible()


def expect_a_question(line):
    expect(line).to_contain_text("Find a better move.")
    return line.inner_text()


def test_marks_do_not_pile_up_and_are_numbered_as_at_the_table(new_page):
    match, record = played_out("draw")
    states = list(positions(record))
    moves = {
        index: after.events[-1].move
        for index, (state, after) in enumerate(pairwise(states))
        if state.turn == 0 and after.events[-1].move.tile
    }
    marked = [
        Judgement(index, move, Grade.MISTAKE, 0.1, Advice(move, Reason.PLAYS_OUT_BEST))
        for index, move in moves.items()
    ]
    store_review(match.seat_list[0], Review(0, (0.5,) * len(states), tuple(marked), 50, 0, 0, None))
    page = new_page(user_at(match, 0), **STILL_PHONE)
    page.goto(f"/matches/{match.id}/replay/#review")
    expect(page.locator(".moments a")).to_have_count(len(marked))
    boxes = sorted(page.locator(".track .grade").evaluate_all(EDGES))
    assert 5 < len(boxes) < len(marked)
    assert all(one[1] <= other[0] for one, other in pairwise(boxes))

    last = states[marked[-1].position + 1]
    expect(page.locator(".moments a").last).to_contain_text(
        f"Round {last.round}, move {len(last.events)}"
    )
    expect(page.get_by_role("link", name="Learn from your mistakes")).to_be_hidden()
    expect(page.get_by_role("button", name="Review again")).to_be_visible()
    page.set_viewport_size(DESKTOP)
    assert page.locator(".swing").first.bounding_box()["width"] > 150


def test_a_chance_is_not_said_to_fall_to_the_same_figure(new_page):
    match, record = played_out("draw")
    states = list(positions(record))
    move = states[2].events[-1].move
    slip = Judgement(1, move, Grade.INACCURACY, 0.002, Advice(move, Reason.PLAYS_OUT_BEST))
    store_review(match.seat_list[0], Review(0, (0.5,) * len(states), (slip,), 50, 0, 0, None))
    page = new_page(user_at(match, 0), **STILL_PHONE)
    page.goto(f"/matches/{match.id}/replay/#review")
    expect(page.locator(".moments a")).to_contain_text("your chance fell from 50.0% to 49.8%.")
