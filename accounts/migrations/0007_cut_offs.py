from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="cut_off_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
