from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_bookings")]

    operations = [
        migrations.RemoveConstraint("booking", "one_public_table_at_a_time"),
        migrations.RemoveField("booking", "is_listed"),
        migrations.AddField("booking", "accepts_computers", models.BooleanField(default=False)),
    ]
