"""What the two `make_` scripts share. Importing it sets up an empty site of the old release."""

# ruff: noqa: E402  (Django has to be set up first.)
import json
import os
import random
import tempfile
from pathlib import Path

import django

home = tempfile.TemporaryDirectory()
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
os.environ.update(
    DJANGO_SETTINGS_MODULE="dominoes_site.settings",
    DOMINOES_HOME=home.name,
    SECRET_KEY="the key of a database that was made for tests, and of nothing else",
)
django.setup()

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.test.utils import setup_test_environment
from django.utils import timezone

from accounts.models import User
from tests.support.matches import PASSWORD, play_randomly
from tests.support.scene import START, Scene
from tests.support.site import session_of

setup_test_environment()
timezone.now = lambda: START
call_command("migrate", verbosity=0)

#: What a table shows of the play, without what depends on the time or on who is there.
POSITION = ("version", "phase", "seat", "turn", "hand", "legal", "table", "events", "scores")


def sign_up(name):
    form = {"username": name, "email": f"{name}@example.com"}
    Client().post("/accounts/signup/", form | {"password1": PASSWORD, "password2": PASSWORD})
    return User.objects.get(username=name)


def play(game, people, until=lambda match: False, **options):
    scene, rng = Scene(game, people, **options), random.Random(1)
    while scene.match.phase == "waiting":
        for seat in scene.match.people:
            scene.ready(seat.index, seed=rng.randbytes(16).hex())
        play_randomly(scene.match, rng, START, lambda m: m.phase == "waiting" or until(m))
    return scene.match


def mid_round(number):
    return lambda match: match.state.round == number and len(match.state.events) >= 5


def ask(session, url):
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    response = client.get(url)
    assert response.status_code == 200, url
    return response


def position(state):
    return {key: state[key] for key in POSITION}


def tables():
    for model in apps.get_models(include_auto_created=True):
        columns = [field.attname for field in model._meta.concrete_fields]
        if rows := list(model.objects.order_by("pk").values_list(*columns)):
            yield model._meta.label_lower, [columns, *rows]


def as_json(value, depth=3):
    """One row a line."""
    if depth and isinstance(value, dict):
        items = (f"{json.dumps(key)}: {as_json(item, depth - 1)}" for key, item in value.items())
        return "{\n" + ",\n".join(items) + "\n}"
    if depth and isinstance(value, list):
        return "[\n" + ",\n".join(as_json(item, 0) for item in value) + "\n]"
    return json.dumps(value, default=str, separators=(",", ":"))


def write(release, players, live, reviewed, urls, **more):
    """`live` has a match by the name of a player in it. Cat played `reviewed`, and asks `urls`."""
    assert all(match.phase == "playing" for match in live.values())
    sessions = {name: session_of(player) for name, player in players.items()}
    urls = [f"/matches/{reviewed.id}/deals/1/", f"/matches/{reviewed.id}/review/", *urls]
    replay = ask(sessions["cat"], f"/matches/{reviewed.id}/replay/1/").json()["states"]
    stored = {
        "now": START,
        "secret_key": settings.SECRET_KEY,
        "password": PASSWORD,
        "migrations": MigrationLoader(connection).graph.leaf_nodes(),
        "sessions": sessions,
        **more,
        "reviewed": {"id": reviewed.id, "states": len(replay), "last": position(replay[-1])},
        "live": {
            match.game: {
                "id": match.id,
                "player": name,
                "state": position(ask(sessions[name], match.get_absolute_url()).context["state"]),
            }
            for name, match in live.items()
        },
        "answers_to_cat": {url: ask(sessions["cat"], url).json() for url in urls},
        "tables": dict(tables()),
    }
    Path(__file__).with_name(f"{release}.json").write_text(as_json(stored) + "\n")
