import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import page_of
from dominoes_site.moderation.models import Action
from games.engine import Record, replay
from games.models import Kind, Match
from lobby.models import Queue
from lobby.queries import tables_of
from lobby.services.joining import find_match
from ratings.audit import find_drift
from tests.support.lapsing import neglect
from tests.support.matches import deal, make_guest, make_user, new_match, play_randomly, reload
from tests.support.moderation import client_of, decision, make_report, resigned_match

REPORTS, MATCHES = "/admin/moderation/report/", "/admin/games/match/"


def use(desk, row, tool, reason="Because", **data):
    url = page_of(row).replace("/change/", f"/{tool}/")
    return desk.post(url, {"reason": reason, **data}, follow=True)


def logged(kind):
    return list(Action.objects.filter(kind=kind).values_list("moderator__username", "reason"))


def listed(desk, url, **query):
    return list(desk.get(url, query).context["cl"].result_list)


def ladder(client):
    return [row["username"] for row in client.get("/api/v1/leaderboards/duel/").json()["results"]]


def test_a_ban_forfeits_is_logged_and_can_be_lifted(desk, ann, bob):
    match = deal(new_match(people=[ann, bob]))
    use(desk, ann, "ban", "Rude <b>words</b>", days="forever")
    match = reload(match)
    assert (match.end_reason, match.seat_of(bob.pk).outcome) == ("removed", "win")
    assertContains(client_of(ann).get("/settings/"), "Reason: Rude &lt;b&gt;words")
    assert logged("ban") == [("mod", "Rude <b>words</b>")]
    assert listed(desk, "/admin/accounts/user/", standing="banned") == [ann]
    assert ladder(desk) == ["bob"]
    assert find_drift() == []

    use(desk, ann, "unban", "Appeal")
    assert ladder(desk) == ["bob", "ann"]
    assertContains(use(desk, ann, "unban"), "Nothing was done")
    ann.refresh_from_db()
    assert ann.may_play(timezone.now())
    assert logged("unban") == [("mod", "Appeal")]


def test_a_timed_ban_unseats_and_runs_out(desk, ann):
    find_match(ann, [Queue("duel")], timezone.now())
    use(desk, ann, "ban", days="3")
    ann.refresh_from_db()
    assert not tables_of(ann)
    assert ann.banned_until - ann.banned_at == timedelta(days=3)


def open_form(desk, row, tool):
    """The page, and what its hidden field would send."""
    page = desk.get(page_of(row).replace("/change/", f"/{tool}/"))
    return page, {"shown_ban": page.context["form"]["shown_ban"].value()}


@pytest.mark.parametrize("earlier", ["forever", "30"])
def test_a_ban_is_shortened_only_by_someone_who_sees_it_and_means_to(desk, ann, bob, earlier):
    use(desk, make_report(bob, ann), "ban", "Cheating", days=earlier)
    second = make_report(bob, ann)
    ann.refresh_from_db()
    until = ann.banned_until

    for row in (ann, second):
        assertContains(use(desk, row, "ban", days="1"), "would end sooner")
        page, shown = open_form(desk, row, "ban")
        assertContains(page, "Reason: Cheating")
    ann.refresh_from_db()
    assert (ann.banned_until, ann.ban_reason) == (until, "Cheating")
    assert listed(desk, REPORTS) == [second]

    use(desk, second, "ban", days="1", shorten="on", **shown)
    ann.refresh_from_db()
    assert ann.banned_until - ann.banned_at == timedelta(days=1)
    use(desk, ann, "ban", days="3")
    ann.refresh_from_db()
    assert ann.banned_until - ann.banned_at == timedelta(days=3)


@pytest.mark.parametrize("tool", ["ban", "unban"])
def test_a_ban_given_while_a_form_was_open_is_shown_before_it_is_cut(desk, ann, tool):
    use(desk, ann, "ban", days="7")
    _, shown = open_form(desk, ann, tool)
    actions.ban(ann, None, decision("Far worse"))

    refused = use(desk, ann, tool, days="1", shorten="on", **shown)

    assertContains(refused, "their ban has changed")
    assertContains(refused, "ann is banned for good. Reason: Far worse")
    shown = refused.context["form"]["shown_ban"].value()
    assertContains(
        use(desk, ann, tool, days="1", shorten="on", shown_ban=shown), "done, and logged"
    )


def test_every_time_names_its_zone(desk, ann, bob):
    match = play_randomly(new_match(people=[ann, bob]), random.Random(1))
    report = make_report(bob, ann, match=match)
    client_of(ann)
    use(desk, ann, "ban", days="1")
    lists = [REPORTS, MATCHES, "/admin/accounts/user/", "/admin/moderation/action/"]
    for url in (*lists, *map(page_of, (ann, match, report, Action.objects.last()))):
        text = strip_tags(desk.get(url).text)
        assert set(re.findall(r"\d:\d\d(?::\d\d)?( UTC)?", text)) == {" UTC"}, url


def test_nothing_is_done_without_a_reason(desk, ann):
    assertContains(use(desk, ann, "ban", "  ", days="1"), "This field is required")
    ann.refresh_from_db()
    assert ann.banned_at is None


def test_a_rename_is_logged_and_mailed(desk, ann, mailoutbox, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        use(desk, ann, "rename", username="Anna")
    ann.refresh_from_db()
    assert ann.username == "Anna"
    assertContains(desk.get("/admin/moderation/action/"), "ann → Anna")
    assert [(mail.to, mail.body[-4:]) for mail in mailoutbox] == [([ann.email], "Anna")]


@pytest.mark.parametrize(
    ("name", "error"), [("BOB", "already exists"), ("Closed-1", "reserved"), ("<i>", "Use letters")]
)
def test_a_rename_obeys_the_rules_for_names(desk, ann, bob, name, error):
    assertContains(use(desk, ann, "rename", username=name), error)
    ann.refresh_from_db()
    assert (ann.username, logged("rename")) == ("ann", [])


def test_an_abort_moves_no_rating_and_happens_once(desk, ann, bob):
    match = deal(new_match(people=[ann, bob]))
    assertContains(use(desk, match, "void"), "Nothing was done")
    assertContains(use(desk, match, "abort"), "Aborted: Stopped by a moderator")
    with pytest.raises(actions.ModerationError):
        actions.abort(match, decision())
    assert logged("abort") == [("mod", "Because")]
    assert not ann.ratings.exists()


def test_a_void_happens_once(desk, ann, bob):
    match = resigned_match(ann, bob)
    assertContains(use(desk, match, "void"), "-16 → 1200")
    assertContains(use(desk, match, "void"), "Nothing was done")
    with pytest.raises(actions.ModerationError):
        actions.void(match, decision())
    assert logged("void") == [("mod", "Because")]
    assert ann.ratings.values_list("elo", "wins", "user__wins").get() == (1200, 0, 0)


def test_the_queue_holds_open_reports_and_links_their_matches(desk, ann, bob):
    match = resigned_match(ann, bob)
    first, second, third = (make_report(bob, ann, "<script>", match) for _ in range(3))
    assertContains(desk.get(REPORTS), f'href="{page_of(match)}"', count=3)
    for url in (REPORTS, *map(page_of, (first, ann, match))):
        assertContains(desk.get(url), "&lt;script&gt;")
        assertNotContains(desk.get(url), "<script>")

    use(desk, first, "dismiss")
    use(desk, second, "uphold")
    assert listed(desk, REPORTS) == [third]
    with pytest.raises(actions.ModerationError):
        actions.ban(ann, None, decision(), first)
    ann.refresh_from_db()
    assert ann.banned_at is None
    use(desk, third, "ban", days="1")
    statuses = [report.status for report in listed(desk, REPORTS, status="all")]
    assert statuses == ["dismissed", "upheld", "upheld"]
    assert logged("dismiss") == logged("uphold") == logged("ban") == [("mod", "Because")]


def test_search_finds_players_and_matches(desk, ann, bob):
    annie = make_user("annie")
    ours, theirs = resigned_match(ann, bob, ago=60), resigned_match(annie, bob)
    assert listed(desk, "/admin/accounts/user/", q="AN") == [annie, ann]
    assert listed(desk, MATCHES, q="bo", phase__exact="finished") == [theirs, ours]
    for words in ("ANN bob", ours.id, f"https://example.com{ours.get_absolute_url()}"):
        assert listed(desk, MATCHES, q=words) == [ours]


def test_a_finished_match_gives_a_record_that_replays(desk, ann, bob):
    match = resigned_match(ann, bob)
    download = desk.get(f"{MATCHES}{match.id}/record/")
    assert download["Content-Disposition"] == f'attachment; filename="{match.id}.json"'
    assert replay(Record.from_json(download.json())) == match.state
    assertContains(desk.get(page_of(match)), " ".join(map(str, match.state.pile)))


def test_the_log_outlives_a_deleted_guest(desk):
    guest = make_guest()
    match = new_match(people=[guest], kind=Kind.PRACTICE)
    use(desk, match, "abort")
    use(desk, guest, "ban", "A guest's ban", days="1")
    neglect(timezone.now())
    assert not Match.objects.exists()
    assertContains(desk.get(page_of(Action.objects.get(kind="ban"))), "A guest&#x27;s ban")
