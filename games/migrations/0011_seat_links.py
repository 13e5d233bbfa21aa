import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.seat_links


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_lapsing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="venue",
            field=models.CharField(default="", editable=False, max_length=16),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="hidden_through",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="link_uses",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="SeatLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("venue", models.CharField(db_index=True, max_length=16)),
                (
                    "secret",
                    models.CharField(
                        default=games.models.seat_links.new_secret,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("used_at", models.DateTimeField(null=True)),
                ("is_ended", models.BooleanField(default=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat_links_used",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_ended", False)),
                        fields=("venue", "owner"),
                        name="one_link_to_a_seat",
                    )
                ],
            },
        ),
    ]
