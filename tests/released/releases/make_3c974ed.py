"""Makes `3c974ed.json`: the rows that this release stored, and what it answered about them.

Run `PYTHONPATH=. python THIS_FOLDER/make_3c974ed.py` from the top of a checkout of 3c974ed. It is
written for that code, and does not follow later changes.
"""

from making import START, mid_round, play, sign_up, write

# isort: split
import json
import random
from io import StringIO
from tempfile import NamedTemporaryFile

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from games import store
from games.engine import GAMES
from games.history import reviewing
from games.models import Attempt, Kind, Shelf
from games.puzzles.attempts import position_of
from games.puzzles.shelves import day_of
from games.services import claims, dealing
from lobby.tournaments import queries
from lobby.tournaments.services import organising
from tests.games.puzzles.plain import sort_moves
from tests.support.evidence import evidence_of
from tests.support.matches import make_user, play_randomly
from tests.support.moderation import client_of, decision, make_moderator
from tests.support.scene import Scene
from tests.support.tournaments import Evening


def private_table(host, **rules):
    """Partners, with a guest and a computer seated beside the host."""
    form = {"game": "partners", "start": "host", "clock": "off", **rules}
    url, guest = host.post("/lobby/invite/", form).url, Client()
    guest.post(f"{url}join/", {"name": "Tía Rosa", "seat": 2})
    host.post(f"{url}seats/1/", {"level": "easy"})
    return url, User.objects.get(pk=guest.session["guest_id"])


def match_from_a_table(host):
    """In its second round, with a link sent for the seat of the guest, who is away."""
    url, guest = private_table(client_of(host), style="dominican", capicua=30)
    match = store.load(client_of(host).post(f"{url}start/").url.split("/")[2])
    rng = random.Random(1)
    for until in (lambda match: match.phase == "waiting", mid_round(2)):
        for person in (host, guest):
            dealing.mark_ready(match.id, person.pk, START, None, rng.randbytes(16).hex())
        match = play_randomly(match, rng, START, until)
    seat = match.seat_of(guest.pk).index
    claims.offer_link(match.id, host.pk, seat, START)
    secret = match.seats.get(index=seat).claim
    return match, {"table": url, "link": f"/matches/{match.id}/seat/{secret}/", "seat": seat}


def tournament_under_way():
    """In the second of three rounds, where one table has finished and one is playing."""
    evening = Evening([make_user(name) for name in ("pia", "quin", "rex", "sol")]).start()
    evening.play_round()
    evening.start()
    for pairing, moves in zip(queries.undecided(evening.tournament), (999, 5), strict=True):
        match = store.load(pairing.match_id)
        play_randomly(match, random.Random(1), START, lambda m, n=moves: len(m.state.events) >= n)
    evening.tend()
    return evening


def tournament_whose_winner_was_removed(moderator):
    evening = Evening(8, "partners", rounds=2, name="Rude").start()
    evening.play_round()
    evening.start()
    winner = evening.crosstable.rows[0].side.players[0]
    evening.lose(evening.opponent(winner))
    organising.remove(evening.id, evening.entrant_id(winner), START)
    evening.play_round()
    actions.rename_tournament(evening.tournament, "Friday", decision("Rude", moderator))
    assert (evening.tournament.status, evening.side(winner).final_rank) == ("finished", 1)
    return evening


def try_puzzle(player, shelf, number, right_moves):
    """A wrong move, and then up to so many right ones."""
    client, url = client_of(player), f"/puzzles/{shelf}/{number}/step/"
    state = position_of(Attempt(shelf=shelf, number=number))
    client.post(url, {"version": len(state.events), "move": str(sort_moves(state)[1][0])})
    while right_moves and state.turn is not None:
        client.post(url, {"version": len(state.events), "move": str(sort_moves(state)[0][0])})
        state = position_of(player.attempts.get(shelf=shelf, number=number))
        right_moves -= 1


def printed(command, data):
    with NamedTemporaryFile("w") as file:
        print(json.dumps(data), file=file, flush=True)
        call_command(command, file.name, stdout=(output := StringIO()))
    return output.getvalue()


def main():
    ann, moderator = sign_up("ann"), make_moderator("mod")
    bob, cat, dan, eve, host, cheat, leaver, rude = map(
        make_user, ("bob", "cat", "dan", "eve", "host", "cheat", "leaver", "Rude")
    )
    reviewed = play("duel", [cat, dan])
    reviewing.ask(reviewed.seat_of(cat.pk), START, lambda seat: reviewing.run(seat, timezone.now))
    rules = GAMES["partners"].with_options({"style": "cuban", "target": 30})
    partners = play(rules, [cat, dan, ann, bob], kind=Kind.PRIVATE)

    removals = {"banned": Scene(people=[cheat, bob]).deal().match.id}
    actions.ban(cheat, None, decision("Cheating", moderator))
    removals["closed"] = Scene(people=[leaver, bob]).deal().match.id
    close_account(leaver, START)
    actions.rename(rude, "Polite", decision("Rude", moderator))
    actions.rename(make_user("Shared"), "Other", decision("Not theirs", moderator))
    make_user("shared")

    try_puzzle(ann, Shelf.DAILY, day_of(START), 99)
    try_puzzle(ann, Shelf.HARD, 1, 1)
    open_table, _ = private_table(client_of(host), style="jamaican")
    at_table, seat_link = match_from_a_table(eve)
    rules = GAMES["mexican-train"].with_options({"seats": 3, "opening": "train", "rounds": 1})
    live = {
        "ann": play("duel", [ann, bob], mid_round(1)),
        "cat": play(rules, [cat], mid_round(1), kind=Kind.PRACTICE, clocked=False),
        "eve": at_table,
    }
    finished, under_way = tournament_whose_winner_was_removed(moderator), tournament_under_way()

    staff = client_of(make_user(is_staff=True, is_superuser=True))
    records = [staff.get(f"/admin/games/match/{m.id}/record/").json() for m in (reviewed, partners)]
    proof = evidence_of(partners, 1, partners.seat_of(cat.pk).index)
    players = {"ann": ann, "cat": cat, "eve": eve, "host": host, "organiser": under_way.organiser}
    urls = [
        f"/matches/{partners.id}/deals/1/",
        f"/api/v1/tournaments/{under_way.id}/",
        "/api/v1/leaderboards/duel/",
        *(f"/api/v1/players/{path}/" for path in ("cat", "cat/history", "cat/matches")),
    ]
    write(
        "3c974ed",
        players,
        live,
        reviewed,
        urls,
        open_table=open_table,
        seat_link=seat_link,
        removals=removals,
        tournaments={"under_way": under_way.id, "finished": finished.id},
        finished_rounds=staff.get(f"/api/v1/tournaments/{finished.id}/").json()["rounds"],
        records=[{"file": each, "printed": printed("replay", each)} for each in records],
        proof={"file": proof, "printed": printed("verify-deal", proof)},
    )


if __name__ == "__main__":
    main()
