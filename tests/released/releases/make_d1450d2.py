"""Makes `d1450d2.json`: the rows that this release stored, and what it answered about them.

Run `PYTHONPATH=. python THIS_FOLDER/make_d1450d2.py` from the top of a checkout of d1450d2. It is
written for that code, and does not follow later changes.
"""

from making import START, mid_round, play, sign_up, write

# isort: split
from django.utils import timezone
from dominoes_site.moderation.blocking import block

from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from games.models import Kind
from games.services import reviewing
from lobby.services import open_private_table
from tests.support.ladders import beat
from tests.support.matches import make_guest, make_user
from tests.support.moderation import client_of, decision, make_moderator, make_report
from tests.support.scene import Scene


def main():
    ann, guest, moderator = sign_up("ann"), make_guest(), make_moderator("mod")
    bob, cat, dan, eve, host, cheat, leaver = map(
        make_user, ("bob", "cat", "dan", "eve", "host", "cheat", "leaver")
    )

    # This release's voids leave Ann with 30 trophies that no result gave her.
    for match in [beat(ann, bob), *(beat(bob, ann) for _ in range(3))]:
        actions.void(match, decision("Farming", moderator))
    reviewed = play("duel", [cat, dan])
    reviewing.ask(reviewed.seat_of(cat.pk), START, lambda seat: reviewing.run(seat, timezone.now))
    report = make_report(cat, cheat, "Knew my tiles", beat(cheat, cat, "draw"))
    actions.ban(cheat, None, decision("Cheating", moderator), report)
    beat(cat, leaver, "all-fives")
    close_account(leaver, START)
    block(cat, cheat)
    table = open_private_table(host, "draw", "quick", True, START)
    live = {
        "ann": play("duel", [ann, bob], mid_round(1)),
        "cat": play("draw", [cat, dan], mid_round(2)),
        "guest": play("all-fives", [guest], mid_round(1), kind=Kind.PRACTICE, clocked=False),
        "eve": play("mexican-train", [eve, moderator], mid_round(1), kind=Kind.PRIVATE),
    }
    # This release timed a first deal and an absence at any private table, even with no clock.
    undealt = Scene(kind=Kind.PRIVATE)
    unclocked = Scene(kind=Kind.PRIVATE, clocked=False).deal()
    unclocked.leave(0)
    assert undealt.match.due_at
    assert unclocked.match.due_at
    # It also added an address beside the old one.
    mover = sign_up("mover")
    client_of(mover).post("/accounts/email/", {"email": "moved@example.com", "action_add": ""})
    assert mover.emailaddress_set.count() == 2

    players = {"ann": ann, "cat": cat, "eve": eve, "host": host, "guest": guest}
    urls = [
        f"/matches/{live['cat'].id}/deals/1/",
        "/api/v1/leaderboards/draw/",
        *(f"/api/v1/players/{path}/" for path in ("cat", "cat/history", "cat/matches", "cheat")),
    ]
    waiting = [undealt.match.id, unclocked.match.id]
    write("d1450d2", players, live, reviewed, urls, open_table=table.id, waiting=waiting)


if __name__ == "__main__":
    main()
