from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_options"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="host_seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(default=15),
        ),
        migrations.AddField(
            model_name="seat",
            name="claim",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="seat",
            name="lent",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="regained",
            field=models.BooleanField(default=False),
        ),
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
                ],
                max_length=10,
            ),
        ),
    ]
