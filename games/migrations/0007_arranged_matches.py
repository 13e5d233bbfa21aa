from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_free_waiting_players"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="end_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("went-out", "Went out"),
                    ("blocked", "Blocked"),
                    ("score", "On points"),
                    ("resigned", "Resigned"),
                    ("left", "Left"),
                    ("timeouts", "Out of time"),
                    ("removed", "Player removed"),
                    ("no-show", "No-show"),
                    ("outage", "Outage"),
                    ("moderator", "Stopped by a moderator"),
                    ("idle", "No move for 30 days"),
                    ("called-off", "Called off"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="kind",
            field=models.CharField(
                choices=[
                    ("public", "Public"),
                    ("private", "Private"),
                    ("practice", "Practice"),
                    ("arranged", "Arranged"),
                ],
                max_length=10,
            ),
        ),
    ]
