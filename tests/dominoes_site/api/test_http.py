"""What holds for every route: errors, caching, CORS and throttling."""

import pytest

from ratings.ladders import Ladder
from tests.support.ladders import close, rated
from tests.support.matches import make_guest

pytestmark = pytest.mark.django_db
GAMES, BOARD, ANN = "/api/v1/games/", "/api/v1/leaderboards/duel/", "/api/v1/players/ann/"
ELSEWHERE = {"Origin": "https://club.example"}


def error_of(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    assert "no-store" in response["Cache-Control"]
    assert list(response.json()) == ["error"]
    error = response.json()["error"]
    assert list(error) == ["code", "message", "fields"]
    assert error["message"]
    return error


@pytest.mark.parametrize(
    "path",
    [
        "nothing",
        "no/such/",
        "a%0Ab%00",
        "leaderboards/mexican-train/",
        "leaderboards/%00/",
        "leaderboards/duel/?page=2",
        "players/a%00/",
        "players/a%00/history/",
        "players/nobody/matches/",
    ],
)
def test_not_found(client, path):
    response = client.get("/api/v1/" + path, headers={"Accept": "text/html"})
    assert error_of(response, 404)["code"] == "not_found"


def test_guests_and_closed_accounts_are_not_found(client):
    close(rated("ann"))
    for name in ("ann", make_guest().username):
        error_of(client.get(f"/api/v1/players/{name}/"), 404)


@pytest.mark.parametrize(
    ("url", "name", "value"),
    [
        *[(BOARD, "page", bad) for bad in ("0", "x", "\0", "9" * 30)],
        *[(BOARD, "page_size", bad) for bad in ("0", "101", "1.5")],
        (BOARD, "ladder", "\0"),
        (ANN + "history/", "game", "\0"),
        (ANN + "matches/", "page", "9" * 30),
    ],
)
def test_a_bad_parameter_is_named(client, url, name, value):
    error = error_of(client.get(url, {name: value}), 400)
    assert (error["code"], list(error["fields"])) == ("invalid", [name])


def test_a_query_too_long_to_read(client):
    error_of(client.get(BOARD + "?" + "a=1&" * 2000), 400)


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "TRACE"])
def test_it_is_read_only(client, method):
    client.handler.enforce_csrf_checks = True
    for url in (BOARD, "/api/v1/schema/", "/api/v1/docs/"):
        response = client.generic(method, url, "{", "application/json")
        assert error_of(response, 405)["code"] == "method_not_allowed"
        assert "GET" in response["Allow"]
    error_of(client.generic(method, "/api/v1/nothing/"), 404)


def test_a_crash_keeps_the_shape_and_its_details(client, monkeypatch, caplog):
    monkeypatch.setattr(Ladder, "__len__", lambda ladder: 1 // 0)
    assert "division" not in error_of(client.get(BOARD), 500)["message"]
    assert "ZeroDivisionError" in caplog.text


def test_a_missing_slash_is_added(client):
    response = client.get(BOARD[:-1] + "?page=1")
    assert (response.status_code, response["Location"]) == (301, BOARD + "?page=1")


def test_the_index_leads_to_real_routes(client):
    links = client.get("/api/v1/").json()
    assert [client.get(url).status_code for url in links.values()] == [200] * 3


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_an_etag_holds_until_the_answer_changes(client, encoding):
    rated(), rated(), rated()
    first = client.get(BOARD, headers={"Accept-Encoding": encoding})
    assert first["Cache-Control"] == "public, max-age=30"
    assert "Cookie" not in first["Vary"]
    headers = {"If-None-Match": first["ETag"], "Accept-Encoding": encoding, **ELSEWHERE}
    again = client.get(BOARD, headers=headers)
    assert (again.status_code, again.content) == (304, b"")
    assert again["Access-Control-Allow-Origin"] == "*"
    rated()
    assert client.get(BOARD, headers=headers).status_code == 200


def test_cors_is_for_the_api_alone(client):
    for url in (BOARD, "/api/v1/nothing/", "/api/v1/schema/"):
        response = client.get(url, headers=ELSEWHERE)
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
    for url in ("/", "/leaderboards/duel/", "/widgets/leaderboard/duel/"):
        assert "Access-Control-Allow-Origin" not in client.get(url, headers=ELSEWHERE)


def test_throttling_goes_by_the_true_address(client, monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr("time.time", lambda: clock[0])

    def get(number, **extra):
        headers = {"X-Forwarded-For": f"192.0.2.{number}", **ELSEWHERE}
        return client.get(GAMES, headers=headers, **extra)

    assert {get(number).status_code for number in range(120)} == {200}
    clock[0] += 45
    refused = get(200)
    assert error_of(refused, 429)["code"] == "throttled"
    assert refused["Retry-After"] == "15"
    assert "in 15 seconds" in refused.text
    assert "Retry-After" in refused["Access-Control-Expose-Headers"]
    assert get(200, REMOTE_ADDR="192.0.2.1").status_code == 200
    clock[0] += 15
    assert get(200).status_code == 200
