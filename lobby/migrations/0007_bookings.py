import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0006_changes_reach_pages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("table", "is_arranged", "has_chosen_seats"),
        migrations.AlterModelTable("place", "lobby_place"),
        migrations.RenameModel("Place", "Booking"),
        migrations.AlterField(
            "booking",
            "table",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bookings",
                to="lobby.table",
            ),
        ),
        migrations.AlterField(
            "booking",
            "user",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bookings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
