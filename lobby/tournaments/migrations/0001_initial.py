import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.catalogue
import games.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0006_free_waiting_players"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.match.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(choices=games.catalogue.game_choices, max_length=20)),
                ("length", models.CharField(blank=True, max_length=10)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("clocked", models.BooleanField(default=True)),
                ("turn_seconds", models.PositiveSmallIntegerField(default=15)),
                ("created_at", models.DateTimeField()),
                ("name", models.CharField(max_length=60)),
                ("is_listed", models.BooleanField(default=False)),
                ("round_count", models.PositiveSmallIntegerField()),
                ("starts_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("running", "Under way"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("rounds_played", models.PositiveSmallIntegerField(default=0)),
                ("next_round_at", models.DateTimeField(null=True)),
                ("is_paused", models.BooleanField(default=False)),
                ("lineup", models.JSONField(blank=True, default=list)),
                ("lineup_basis", models.CharField(blank=True, max_length=64)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments_organised",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=games.models.match.new_id, editable=False, max_length=16
                    ),
                ),
                (
                    "out",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("withdrew", "Withdrew"),
                            ("absent", "Missed two matches"),
                            ("removed", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("final_rank", models.PositiveSmallIntegerField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField()),
                ("held_since", models.DateTimeField(null=True)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("bye", "Bye"),
                            ("no-show", "No-show"),
                            ("forfeit", "Forfeited"),
                            ("stopped", "Stopped by a moderator"),
                            ("organiser", "Set by the organiser"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pairing",
                        to="games.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "table"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entered_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.side",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Appearance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("points", models.FloatField(null=True)),
                ("score", models.IntegerField(default=0)),
                ("was_absent", models.BooleanField(default=False)),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appearances",
                        to="tournaments.pairing",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="appearances",
                        to="tournaments.side",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("side", "round"), name="one_appearance_a_round"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("points", None), ("points__in", (1.0, 0.5, 0.0)), _connector="OR"
                        ),
                        name="points_of_a_match",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "table"), name="paired_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="entered_once"),
        ),
    ]
