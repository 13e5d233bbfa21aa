import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from kombu.exceptions import OperationalError

from games.bots import Advice, Grade, Judgement, Reason, Review, review_match
from games.engine import Move
from games.history import reviewing
from games.models import SeatReview
from games.refusals import RefusedError
from games.services import endings
from games.tasks import review_seat
from tests.support.lapsing import neglect
from tests.support.matches import (
    deal,
    make_guest,
    make_user,
    new_match,
    play_randomly,
    seconds,
    user_at,
)
from tests.support.replays import BLUNDER, blundered, played_out, store_review
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def url(match):
    return f"/matches/{match.id}/review/"


def status_at(match, now):
    return reviewing.review_of(match.seat_list[0], now).status


def test_a_guest_asks_twice_and_gets_one_stored_review(client_of, jobs):
    guest = make_guest()
    match, client = blundered(guest), client_of(guest)
    assert client.get(url(match)).json()["status"] == "none"
    assert [client.post(url(match)).json()["status"] for _ in range(2)] == ["queued"] * 2
    review_seat(*jobs)
    answer = client.post(url(match)).json()
    assert (answer["status"], len(answer["review"]["chances"]), len(jobs)) == ("done", 7, 1)
    assert client.get(f"/matches/{match.id}/replay/").context["review"] == answer


def test_a_stand_ins_moves_are_not_judged_as_the_players(client_of, jobs):
    scene = Scene("mexican-train", [make_user() for _ in range(4)]).deal()
    rng = random.Random(3)
    play_randomly(scene.match, rng, until=lambda match: match.version == 40)
    scene.resign(0)
    play_randomly(scene.match, rng, until=lambda match: match.phase == "waiting")
    endings.abort_by_moderator(scene.match.id, scene.now)
    client_of(user_at(scene.match, 0)).post(url(scene.match))
    review_seat(*jobs)
    judged = [each["position"] for each in SeatReview.objects.get().result["judgements"]]
    assert judged
    assert max(judged) < 40


def test_a_review_is_its_own_seats_alone(client_of, jobs):
    match, _ = played_out("duel")
    client_of(user_at(match, 1)).post(url(match), {"seat": 0})
    assert jobs == [match.seat_list[1].pk]
    review_seat(*jobs)
    assert client_of(user_at(match, 0)).get(url(match), {"seat": 1}).json()["status"] == "none"
    for client in (client_of(None), client_of(make_user())):
        assert [ask(url(match)).status_code for ask in (client.get, client.post)] == [403, 403]


def test_asking_needs_the_csrf_token(jobs):
    match, client = blundered(), Client(enforce_csrf_checks=True)
    client.force_login(user_at(match, 0))
    assert (client.post(url(match)).status_code, jobs) == (403, [])


def test_a_live_match_is_never_reviewed(client_of, jobs):
    match = deal(new_match())
    client = client_of(user_at(match, 0))
    assert [ask(url(match)).status_code for ask in (client.get, client.post)] == [409, 409]
    with pytest.raises(RefusedError):
        reviewing.ask(match.seat_list[0], timezone.now(), jobs.append)
    assert not jobs


def test_a_job_waits_for_the_warm_up_and_reports_as_it_goes(jobs, monkeypatch):
    match, began = blundered(), timezone.now()
    reviewing.ask(match.seat_list[0], began, jobs.append)
    ticks = (began + seconds(40 * count) for count in range(100))
    warming, seen, real = [], [], reviewing.review_match

    def review_match(record, seat, progress, skip):
        assert warming == [], "the search would compile in this process"
        assert status_at(match, began + seconds(130)) == "running"

        def watch(done, total):
            progress(done, total)
            seen.append(SeatReview.objects.get().percent)

        return real(record, seat, watch)

    monkeypatch.setattr(reviewing, "warm_up", lambda: warming.extend([True, True]))
    monkeypatch.setattr(reviewing, "is_warming", lambda: bool(warming) and warming.pop())
    monkeypatch.setattr(reviewing, "review_match", review_match)
    reviewing.run(*jobs, lambda: next(ticks))
    assert seen == [14, 28, 42, 57, 71, 85, 100]
    reviewing.run(*jobs, lambda: next(ticks))
    assert len(seen) == 7


def test_a_job_that_fails_says_so_and_can_be_asked_for_again(client_of, jobs, monkeypatch):
    match = blundered()
    client = client_of(user_at(match, 0))
    client.post(url(match))
    with monkeypatch.context() as broken:
        broken.setattr(reviewing, "review_match", lambda *given: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            review_seat(jobs.pop())
    assert client.get(url(match)).json()["status"] == "failed"
    assert client.post(url(match)).json()["status"] == "queued"
    review_seat(*jobs)
    assert client.get(url(match)).json()["status"] == "done"


@pytest.mark.parametrize("status", SeatReview.PENDING)
def test_a_job_lost_in_a_crash_can_be_asked_for_again(status, jobs):
    match, began = blundered(), timezone.now()
    reviewing.ask(match.seat_list[0], began, jobs.append)
    SeatReview.objects.update(status=status)
    later = began + reviewing.PATIENCE
    assert [status_at(match, now) for now in (later - seconds(1), later)] == [status, "failed"]
    for _ in range(2):
        reviewing.ask(match.seat_list[0], later, jobs.append)
    assert (status_at(match, later), len(jobs)) == ("queued", 2)


def test_a_job_behind_a_slow_one_is_not_lost(jobs):
    slow, waiting, began = blundered(), blundered(), timezone.now()
    reviewing.ask(slow.seat_list[0], began, jobs.append)
    reviewing.ask(waiting.seat_list[0], began + seconds(1), jobs.append)
    later = began + timedelta(minutes=10)
    SeatReview.objects.filter(seat=jobs[0]).update(status="running", alive_at=later)
    assert status_at(waiting, later) == "queued"
    assert status_at(waiting, later + reviewing.PATIENCE) == "failed"


def test_a_player_has_two_reviews_on_their_way_at_most(client_of, jobs):
    player = make_user()
    client, matches = client_of(player), [blundered(player) for _ in range(3)]
    assert [client.post(url(match)).status_code for match in matches] == [200, 200, 429]
    review_seat(jobs[0])
    assert client.post(url(matches[2])).status_code == 200


def test_an_address_is_limited_and_a_queue_that_is_down_says_so(client_of, monkeypatch):
    def refuse(seat_id):
        raise OperationalError("Connection refused")

    monkeypatch.setattr(review_seat, "delay", refuse)
    match = blundered()
    client = client_of(user_at(match, 0))
    assert {client.post(url(match)).status_code for _ in range(120)} == {503}
    refused = client.post(url(match))
    assert refused.status_code == 429
    assert f"Try again in {refused['Retry-After']} second" in refused.json()["error"]
    assert client.post(url(match), REMOTE_ADDR="192.0.2.1").status_code == 503
    assert client.get(url(match)).json()["status"] == "failed"


def test_a_review_goes_with_its_match_and_its_job_finds_nothing_to_do(jobs):
    match = blundered(make_guest())
    reviewing.ask(match.seat_list[0], timezone.now(), jobs.append)
    neglect(timezone.now())
    review_seat(*jobs)
    assert not SeatReview.objects.exists()


def test_a_review_without_prospects_is_kept_until_its_player_renews_it(client_of, jobs):
    match = blundered()
    seat, mistakes = match.seat_list[0], f"/matches/{match.id}/mistakes/"
    client = client_of(seat.user)
    assert client.get(mistakes).url.endswith("/replay/#review")
    store_review(seat, replace(review_match(BLUNDER, 0, lambda *progress: None), prospects=None))
    assert client.post(url(match)).json()["review"]["prospects"] is None
    assert (client.get(mistakes).status_code, jobs) == (302, [])

    client.post(url(match), {"renew": ""})
    review_seat(jobs.pop())
    prospects = client.post(url(match), {"renew": ""}).json()["review"]["prospects"]
    assert (prospects["3"][0]["move"], jobs) == ("4-4@left", [])
    assert client.get(mistakes).context["mistakes"][-1]["prospects"] == prospects["3"]
    assert client_of(make_guest()).get(mistakes).status_code == 302


def test_a_better_move_that_no_fact_explains_is_given_with_both_chances(client_of):
    seat, better = blundered().seat_list[0], Advice(Move.parse("4-4@left"), Reason.PLAYS_OUT_BEST)
    marked = Judgement(3, Move.parse("4-0@left"), Grade.MISTAKE, 0.131, better)
    store_review(seat, Review(0, (0.5, 0.5, 0.5, 0.542, 0.4, 0.4, 0), (marked,), 50, 0, 0, None))
    (judgement,) = client_of(seat.user).get(url(seat.match)).json()["review"]["judgements"]
    assert judgement["better"]["message"].endswith("wins 54 matches in 100, and your move 41.")
