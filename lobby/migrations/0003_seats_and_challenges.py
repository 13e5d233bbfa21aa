import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0002_options"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="place",
            name="one_table_at_a_time",
        ),
        migrations.AddField(
            model_name="place",
            name="is_listed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="place",
            name="seat",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="challenged",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenges",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="computers",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="table",
            name="is_arranged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="removed",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(default=15),
        ),
        migrations.AddField(
            model_name="table",
            name="used_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="table",
            name="waits_for_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="table",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("started", "Started"),
                    ("cancelled", "Cancelled"),
                    ("declined", "Declined"),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                fields=("table", "user"), name="one_place_at_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_listed", True)),
                fields=("user",),
                name="one_public_table_at_a_time",
            ),
        ),
    ]
