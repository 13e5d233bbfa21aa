from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def take_as_seen(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Or every old result would come back to its players' home pages, and be announced to them."""
    matches = apps.get_model("games", "Match").objects.filter(pk=models.OuterRef("match"))
    version = models.Subquery(matches.values("version"))
    seats = apps.get_model("games", "Seat").objects.filter(match__kind="private")
    seats.update(seen_version=version, notified_version=version)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_complete_old_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="missed_phrases",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="notified_version",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="plays_only_moves",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="seen_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(take_as_seen, migrations.RunPython.noop),
    ]
