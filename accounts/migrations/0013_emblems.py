from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_recovery_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="colour",
            field=models.CharField(db_default="", default="", editable=False, max_length=10),
        ),
        migrations.AddField(
            model_name="user",
            name="picture",
            field=models.CharField(db_default="", default="", editable=False, max_length=10),
        ),
    ]
