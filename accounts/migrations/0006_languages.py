from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_guest_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="browser_language",
            field=models.CharField(db_default="", default="", editable=False, max_length=15),
        ),
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(db_default="", default="", editable=False, max_length=15),
        ),
    ]
