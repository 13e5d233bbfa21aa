import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tests.support.ladders import ban, rated
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db
BOARD = "/leaderboards/duel/"


def names(response):
    return [row.rating.user.username for row in response.context["rows"]]


@pytest.fixture
def crowd():
    """Sixty players in order of Elo, and in reverse order of trophies."""
    return [rated(f"p{n:02}", elo=1500 - n, trophies=15 * n) for n in range(60)]


def test_an_empty_ladder_invites_a_first_match(client):
    assertContains(client.get(BOARD), "First place is open")
    assertRedirects(client.get("/leaderboards/"), BOARD)


def test_both_ladders_are_paged(client, crowd):
    assert names(client.get(BOARD, {"page": 3})) == [user.username for user in crowd[50:]]
    by_trophies = client.get(BOARD, {"ladder": "trophies"})
    assert names(by_trophies)[:2] == ["p59", "p58"]
    assertContains(by_trophies, "?ladder=trophies&amp;page=2")


@pytest.mark.parametrize(("wins", "marks"), [(19, 1), (20, 0)])
def test_a_provisional_rating_is_marked(client, wins, marks):
    rated(wins=wins)
    assertContains(client.get(BOARD), 'class="provisional"', count=marks)


def test_your_place_is_on_every_page_and_leads_to_your_row(client, crowd):
    client.force_login(crowd[30])
    for query in ({}, {"page": 3}, {"q": "nobody"}):
        response = client.get(BOARD, query)
        assertContains(response, "#31")
        assertContains(response, "player=p30#sought")
    response = client.get(BOARD, {"player": "P30"})
    assert response.context["page"].number == 2
    assertContains(response, '<tr id="sought" aria-current="true">', count=1)


def test_seeking_someone_off_the_ladder_shows_the_top(client, crowd):
    ban(crowd[40])
    assert names(client.get(BOARD, {"player": "p40"}))[0] == "p00"


def test_a_search_stays_text(client, crowd):
    assert names(client.get(BOARD, {"q": " P07 "})) == ["p07"]
    response = client.get(BOARD, {"q": "<script>x"})
    assertContains(response, "&lt;script&gt;x")
    assertNotContains(response, "<script>x")


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/leaderboards/chess/", 404),
        ("/leaderboards/mexican-train/", 404),
        (BOARD + "?page=2", 404),
        (BOARD + "?player=nobody", 404),
        (BOARD + "?page=&q=&ladder=", 200),
        *[(f"{BOARD}?page={bad}", 400) for bad in ("0", "-1", "x", "%00", "1e400", "9" * 5000)],
        *[(f"{BOARD}?{name}=a%00", 400) for name in ("q", "player", "ladder")],
        (BOARD + "?q=" + "a" * 31, 400),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_addresses(client, url, status):
    make_user()
    assert client.get(url).status_code == status


def test_a_refusal_names_the_option(client):
    assertContains(client.get(BOARD, {"page": "x"}), "<code>page</code> Enter a", status_code=400)


@pytest.mark.parametrize(
    ("query", "as_visitor", "signed_in"),
    [("", 3, 13), ("?page=3", 3, 13), ("?q=p1", 5, 15), ("?q=p", 5, 15), ("?player=p59", 6, 16)],
)
def test_query_counts(client, crowd, django_assert_max_num_queries, query, as_visitor, signed_in):
    with django_assert_max_num_queries(as_visitor):
        assert names(client.get(BOARD + query))
    client.force_login(crowd[0])
    with django_assert_max_num_queries(signed_in):
        assert names(client.get(BOARD + query))
