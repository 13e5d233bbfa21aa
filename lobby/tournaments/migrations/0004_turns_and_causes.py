import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_venues"),
    ]

    operations = [
        migrations.CreateModel(
            name="BarredName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="took_side_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pairing",
            name="is_restarted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="side",
            name="is_drawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cancellation",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "The organiser cancelled it."),
                    ("moderator", "A moderator cancelled it."),
                    ("orphaned", "Its organiser can no longer run it."),
                    ("lapsed", "Nothing happened in it for 30 days."),
                    ("too-few", "Too few were left to play."),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Participation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("absent", "Absent"),
                            ("resigned", "Resigned"),
                            ("left", "Left"),
                            ("timeouts", "Timeouts"),
                            ("withdrew", "Withdrew"),
                            ("removed", "Removed"),
                            ("barred", "Barred"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "appearance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participations",
                        to="tournaments.appearance",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="participations",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("appearance", "entrant"), name="one_part_an_entrant"
                    )
                ],
            },
        ),
    ]
