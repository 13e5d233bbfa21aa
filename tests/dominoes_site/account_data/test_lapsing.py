"""What nobody uses lapses after 30 days in which the site was up, and a week after a warning."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from dominoes_site.account_data.tasks import clear_unused, sweep_unused
from games.models import Downtime, Kind, Match, Process
from games.services import uptime
from lobby.models import Table
from lobby.tournaments.services import organising
from tests.support.accounts import visitor
from tests.support.lapsing import A_DAY, neglect
from tests.support.matches import keep_site_up, make_guest, make_user, new_match
from tests.support.scene import START, Scene
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def waiting(*people):
    return Scene(people=list(people), kind=Kind.PRIVATE, clocked=False).deal()


def test_a_waiting_match_is_aborted_after_thirty_days_and_a_weeks_warning(mailoutbox):
    ada = make_user(email="ada@example.org", language="es")
    scene = waiting(ada, guest := make_guest())
    neglect(START, 22)
    assert (scene.seen_by(0)["lapsing"], mailoutbox) == (False, [])
    neglect(START, 29)
    assert scene.seen_by(0)["lapsing"]
    assert "This match lapses" in visitor(guest).get("/").text
    [mail] = mailoutbox
    assert (mail.to, "2030-01-31" in mail.body, "partida" in mail.subject) == (
        [ada.email],
        True,
        True,
    )
    neglect(START, 30)
    assert scene.ending == ("aborted", "idle", None)


def test_a_move_after_the_warning_starts_the_count_again():
    scene = waiting()
    scene.now = neglect(START, 25)
    scene.move(scene.match.state.turn)
    assert not scene.seen_by(0)["lapsing"]
    neglect(scene.now, 29)
    assert scene.match.is_live


def test_drawing_a_tile_is_such_a_move():
    case = "duel: a drawn tile that fits must be played"
    scene = Scene.from_case(case, stop_before=1, kind=Kind.PRIVATE, clocked=False)
    scene.now = neglect(START, 25)
    scene.move(0, "draw")
    neglect(scene.now, 7)
    assert scene.match.is_live


def test_nothing_lapses_unwarned_however_old_it_is():
    scene, evening = waiting(), Evening()
    practice = new_match(people=[make_guest()], kind=Kind.PRACTICE)
    later = START + 400 * A_DAY
    clear_unused(later)
    neglect(later, 6)
    assert (scene.match.is_live, evening.tournament.status) == (True, "open")
    assert Match.objects.filter(pk=practice.pk).exists()
    neglect(later, 7)
    assert (scene.match.is_live, evening.tournament.status) == (False, "cancelled")
    assert not Match.objects.filter(pk=practice.pk).exists()


def test_restoring_an_old_backup_uses_up_none_of_the_thirty_days(client):
    client.post("/lobby/invite/", {"game": "duel"})
    evening = Evening().start()
    organising.pause(evening.id, True, evening.now)
    scene = waiting(make_guest(), make_guest())
    Process.objects.update(alive_at=evening.now)
    Match.objects.update(wait_began_at=evening.now, changed_at=evening.now, due_at=None)
    before = [list(model.objects.all()) for model in (Match, Table, User)]

    scene.sweep()  # Years later.
    neglect(scene.now, 22)
    assert [list(model.objects.all()) for model in (Match, Table, User)] == before
    assert (scene.match.lapses_at, evening.tournament.lapses_at) == (None, None)
    neglect(scene.now, 31)
    assert (scene.match.is_live, evening.tournament.status) == (False, "cancelled")


def test_an_outage_in_the_last_week_puts_the_end_off():
    scene = waiting()
    stopped = neglect(START, 28)
    uptime.note_downtime(stopped, stopped + 10 * A_DAY)
    uptime.note_downtime(stopped + 5 * A_DAY, stopped + 20 * A_DAY)
    neglect(stopped + 20 * A_DAY, 1)
    assert scene.match.is_live
    neglect(stopped + 20 * A_DAY, 3)
    assert not scene.match.is_live


def test_a_site_with_no_web_process_is_down():
    scene = waiting()
    Match.objects.update(wait_began_at=timezone.now() - 40 * A_DAY)
    keep_site_up(timezone.now())
    Process.objects.filter(role=Process.Role.WEB).delete()
    sweep_unused()
    sweep_unused()
    assert (scene.match.warned_at, Downtime.objects.count()) == (None, 1)
    keep_site_up(timezone.now() + timedelta(minutes=1))
    sweep_unused()
    assert scene.match.warned_at


def test_a_tournament_warns_its_page_and_its_organiser(client, mailoutbox):
    evening = Evening()
    User.objects.filter(pk=evening.organiser.pk).update(email="club@example.org")
    revision = evening.tournament.revision
    evening.now = neglect(evening.now, 24)
    assert "the tournament will be cancelled" in client.get(evening.url).text
    assert evening.tournament.revision > revision
    assert [(mail.to, "Friday" in mail.body) for mail in mailoutbox] == [
        (["club@example.org"], True)
    ]
    evening.enter()
    neglect(evening.now, 20)
    assert evening.tournament.status == "open"
    assert "the tournament will be cancelled" not in client.get(evening.url).text


def test_a_guest_who_comes_every_week_keeps_their_session(client, monkeypatch):
    client.post("/play/duel/")
    guest, start = client.session["guest_id"], timezone.now()
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies
    for week in range(1, 60):
        monkeypatch.setattr(timezone, "now", lambda week=week: start + 8 * week * A_DAY)
        cookie = client.get("/").cookies[settings.SESSION_COOKIE_NAME]
    assert (client.session["guest_id"], cookie["max-age"]) == (guest, settings.SESSION_COOKIE_AGE)
    assert Session.objects.get().expire_date > timezone.now() + 364 * A_DAY
