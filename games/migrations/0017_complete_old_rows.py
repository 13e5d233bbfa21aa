"""Gives old positions, deadlines and reviews the one shape in which they are now written."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q, Value
from django.db.models.functions import Replace

BATCH = 200


def complete_positions(apps: Apps, schema_editor: object) -> None:
    """A position is JSON with no spaces and no free text, so the database can edit it in place."""
    matches = apps.get_model("games", "Match").objects

    def lacking(key: str) -> Any:
        return matches.exclude(position__contains=f'"{key}":')

    def with_keys(keys: str, before: str) -> Replace:
        return Replace("position", Value(f'"{before}":'), Value(f'{keys},"{before}":'))

    is_trains = Q(position__contains='"engine":')
    lacking("options").update(position=with_keys('"options":{}', before="winners"))
    usual_trains = '"seats":4,"highest_half":12,"runner":null,"have_run":[]'
    lacking("have_run").filter(is_trains).update(position=with_keys(usual_trains, before="engine"))
    lacking("kind").filter(is_trains).update(position=with_keys('"kind":"trains"', before="laid"))
    lacking("kind").update(position=with_keys('"kind":"line"', before="laid"))


def stop_timing_what_waits(apps: Apps, schema_editor: object) -> None:
    """0006 took the deadline from these matches, and nobody's absence from them is timed."""
    private = apps.get_model("games", "Match").objects.filter(kind="private", ended_at=None)
    private.filter(Q(clocked=False) | Q(version=0), deadline=None).update(due_at=None)


def mark_reviews_without_prospects(apps: Apps, schema_editor: object) -> None:
    """Only a new search could supply them, which the player may ask for. Null says so."""
    reviews = apps.get_model("games", "SeatReview").objects.order_by("pk")
    old = reviews.filter(result__has_key="judgements").exclude(result__has_key="prospects")
    last = 0
    while batch := list(old.filter(pk__gt=last)[:BATCH]):
        for review in batch:
            review.result["prospects"] = None if review.result["judgements"] else {}
        reviews.bulk_update(batch, ["result"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("games", "0016_changes_reach_pages")]

    operations = [
        migrations.RunPython(complete_positions, migrations.RunPython.noop),
        migrations.RunPython(stop_timing_what_waits, migrations.RunPython.noop),
        migrations.RunPython(mark_reviews_without_prospects, migrations.RunPython.noop),
    ]
