import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.ladders import rated

pytestmark = pytest.mark.django_db
WIDGET = "/widgets/leaderboard/duel/"


def test_the_options(client, django_assert_max_num_queries):
    for number in range(12):
        rated(f"p{number}", elo=1500 - number, trophies=number)
    with django_assert_max_num_queries(3):
        assertContains(client.get(WIDGET), "<li>", count=10)
    response = client.get(WIDGET, {"ladder": "trophies", "rows": 2, "theme": "dark"})
    assert [row.rating.user.username for row in response.context["rows"]] == ["p11", "p10"]
    assertContains(response, 'data-theme="dark"')


def test_it_is_the_same_for_everyone_and_may_be_cached(client):
    player = rated()
    anonymous = client.get(WIDGET)
    client.force_login(player)
    response = client.get(WIDGET)
    assert response.content == anonymous.content
    assert not response.cookies
    assert "Cookie" not in response.get("Vary", "")
    assert "public" in response["Cache-Control"]
    assert client.get(WIDGET, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_it_may_be_framed_under_an_otherwise_strict_policy(client):
    response = client.get(WIDGET)
    assert "X-Frame-Options" not in response
    assert "frame-ancestors" not in response["Content-Security-Policy"]
    assert "default-src 'self'" in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    "url",
    ["/", "/widgets/", "/leaderboards/duel/", "/api/v1/docs/", "/admin/login/", WIDGET + "more/"],
)
def test_no_other_page_may_be(client, url):
    response = client.get(url)
    assert response["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in response["Content-Security-Policy"]


@pytest.mark.parametrize("url", [WIDGET, "/widgets/"])
@pytest.mark.parametrize("query", ["rows=0", "rows=51", "rows=%00", "ladder=%00", "theme=<i>x"])
def test_bad_options_are_refused(client, url, query):
    assertNotContains(client.get(f"{url}?{query}"), "<i>x", status_code=400)


def test_an_unknown_game_is_explained_without_the_sites_own_frame(client):
    response = client.get("/widgets/leaderboard/chess/")
    assertContains(response, "duel, draw, all-fives", status_code=404)
    assertNotContains(response, "Sign in", status_code=404)


def test_the_builder_gives_a_snippet_as_text(client):
    response = client.get("/widgets/", {"game": "draw", "rows": 5})
    assertContains(response, "<iframe", count=1)
    assertContains(response, "&lt;iframe src=&quot;http://testserver/widgets/leaderboard/draw/?")
