"""A private match with no clock now waits, so it holds nobody and nothing in it is timed."""

from typing import Any

from django.db import migrations


def free_waiting_players(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    patient = matches.filter(kind="private", clocked=False, ended_at=None)
    apps.get_model("games", "Seat").objects.filter(match__in=patient).update(engaged=False)
    patient.update(interrupted=False)
    # A computer's turn is still due when it was.
    patient.filter(phase="waiting").update(deadline=None)
    matches.filter(kind="private", version=0, ended_at=None).update(deadline=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_tables_that_wait")]
    operations = [migrations.RunPython(free_waiting_players, migrations.RunPython.noop)]
