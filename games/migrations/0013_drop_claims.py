from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0012_keep_seat_links")]

    operations = [
        migrations.RemoveField(model_name="seat", name="claim"),
        migrations.RemoveField(model_name="seat", name="regained"),
    ]
