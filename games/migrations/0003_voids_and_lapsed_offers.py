from django.apps.registry import Apps
from django.db import migrations, models


def mark_voided_matches(apps: Apps, schema_editor: object) -> None:
    voids = apps.get_model("ratings", "RatingChange").objects.filter(kind="void")
    matches = apps.get_model("games", "Match").objects
    matches.filter(pk__in=voids.values("match_id")).update(voided=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_seat_review"), ("ratings", "0002_ladders")]

    operations = [
        migrations.AddField(
            model_name="match", name="voided", field=models.BooleanField(default=False)
        ),
        migrations.AlterField(
            model_name="seat",
            name="rematch_wish",
            field=models.CharField(
                blank=True,
                choices=[("wants", "Wants"), ("declined", "Declined"), ("lapsed", "Lapsed")],
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_voided_matches, migrations.RunPython.noop),
    ]
