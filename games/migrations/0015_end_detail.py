from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import F


def tell_bans_from_closures(apps: Apps, schema_editor: object) -> None:
    matches = apps.get_model("games", "Match").objects
    for detail, is_active in (("banned", True), ("closed", False)):
        matches.filter(
            end_reason="removed", seats__index=F("ended_by"), seats__user__is_active=is_active
        ).update(end_detail=detail)


class Migration(migrations.Migration):
    dependencies = [("games", "0014_rulings")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="end_detail",
            field=models.CharField(
                blank=True,
                choices=[
                    ("banned", "Ended by a ban"),
                    ("closed", "Account closed"),
                    ("resigned", "Resigned before the deal"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(tell_bans_from_closures, migrations.RunPython.noop),
    ]
