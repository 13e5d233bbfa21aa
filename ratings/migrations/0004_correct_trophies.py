"""Give everyone with a voided match the trophies that their standing results would have given.

No line of a history is changed. Where the figure differs, a correction is added after them.
"""

from typing import Any

from django.db import migrations
from django.utils import timezone

TROPHIES = {"win": 30, "draw": 0, "loss": -15}


def correct_trophies(apps: Any, schema_editor: Any) -> None:
    ratings = apps.get_model("ratings", "Rating").objects
    counts = apps.get_model("ratings", "ScoreCount").objects
    for rating in ratings.filter(changes__kind="void").distinct():
        lines = list(rating.changes.order_by("pk"))
        voids = [line for line in lines if line.kind == "void"]
        voided = {line.match_id for line in voids}
        due = 0
        for line in lines:
            if line.match_id not in voided:
                due = max(due + TROPHIES[line.outcome], 0)
        if due == lines[-1].trophies_after:
            continue
        rating.changes.create(
            kind="correction",
            match_id=voids[-1].match_id,
            outcome=voids[-1].outcome,
            elo_change=0,
            trophies_change=due - lines[-1].trophies_after,
            elo_after=lines[-1].elo_after,
            trophies_after=due,
            created_at=timezone.now(),
        )
        if rating.wins or rating.losses or rating.draws:
            counts.create(game=rating.game, column="trophies", score=rating.trophies, players=-1)
            counts.create(game=rating.game, column="trophies", score=due, players=1)
        ratings.filter(pk=rating.pk).update(trophies=due)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_correction_kind")]

    operations = [migrations.RunPython(correct_trophies, migrations.RunPython.noop)]
