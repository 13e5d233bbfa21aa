from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_bookings")]

    operations = [
        migrations.RemoveConstraint("booking", "one_public_table_at_a_time"),
        migrations.RenameField("booking", "is_listed", "is_public"),
        migrations.AddConstraint(
            "booking",
            models.UniqueConstraint(
                condition=models.Q(is_public=True),
                fields=["user"],
                name="one_public_table_at_a_time",
            ),
        ),
    ]
