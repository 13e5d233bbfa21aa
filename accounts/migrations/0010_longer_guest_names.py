from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_guest_links")]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="guest_name",
            field=models.CharField(blank=True, editable=False, max_length=160),
        ),
    ]
