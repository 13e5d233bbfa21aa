from collections import defaultdict
from typing import Any

from django.db import migrations


def name_who_played(apps: Any, schema_editor: Any) -> None:
    """Until now a side's players were the same in every round."""
    entrants = defaultdict(list)
    for entrant in apps.get_model("tournaments", "Entrant").objects.order_by("pk"):
        entrants[entrant.side_id].append(entrant)
    participation = apps.get_model("tournaments", "Participation")
    participation.objects.bulk_create(
        participation(appearance=appearance, entrant=entrant)
        for appearance in apps.get_model("tournaments", "Appearance").objects.all()
        for entrant in entrants[appearance.side_id]
    )


def unrank_the_removed(apps: Any, schema_editor: Any) -> None:
    sides = apps.get_model("tournaments", "Side").objects
    removed = sides.filter(out="removed", final_rank__isnull=False)
    for side in list(sides.filter(tournament__in=removed.values("tournament"), final_rank__gt=1)):
        if side.out != "removed":
            above = removed.filter(tournament=side.tournament_id, final_rank__lt=side.final_rank)
            side.final_rank -= above.count()
            side.save(update_fields=["final_rank"])
    removed.update(final_rank=None)


def bar_names(apps: Any, schema_editor: Any) -> None:
    barred = apps.get_model("tournaments", "BarredName")
    renamings = apps.get_model("moderation", "Action").objects.filter(kind="retitle")
    taken = renamings.exclude(old_name__in=renamings.values("new_name"))
    barred.objects.bulk_create(barred(name=action.old_name) for action in taken)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_turns_and_causes"), ("moderation", "0002_tournaments")]

    operations = [
        migrations.RunPython(name_who_played),
        migrations.RunPython(unrank_the_removed),
        migrations.RunPython(bar_names),
    ]
