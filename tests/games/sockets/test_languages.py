"""Each reader is sent words in their own language, whoever's thread the frame began in."""

from django.utils import timezone, translation

from games.frames.snapshots import snapshot
from games.models import Kind
from tests.support.matches import deal, make_guest, new_match, user_at


def table_in(language, site, match, seat):
    return site.table(match, user_at(match, seat), language=language)


def test_two_readers_at_one_table_each_get_their_own_words(site):
    match = deal(new_match(kind=Kind.PRIVATE, clocked=False))
    with table_in("es-DO", site, match, 0) as ana, table_in("pt", site, match, 1) as ben:
        ben.next("state")
        ana.send("say", phrase="good-luck")
        said = [reader.next("said") for reader in (ana, ben)]
        ana.send("say", phrase="good-luck")
        assert ana.next("refused")["message"] == "Espera un momento antes de decir algo más."
    assert [(one["phrase"], one["message"]) for one in said] == [
        ("good-luck", "¡Suerte!"),
        ("good-luck", "Boa sorte!"),
    ]


def test_a_state_names_guests_and_computers_by_code(site):
    guest = make_guest()
    match = new_match(people=[guest], kind=Kind.PRACTICE)
    with translation.override("es"):
        assert match.seat_list[1].name == "Máquina Tucán"
        players = snapshot(match, 0, timezone.now())["players"]
    assert [player["label"] for player in players] == [
        {"kind": "guest", "tag": guest.username[-4:]},
        {"kind": "computer", "number": None},
    ]
    assert players[1]["name"] == "Computer Toucan"
