from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_puzzle_attempts"),
    ]

    operations = [
        migrations.AddField(
            model_name="connection",
            name="silent_since",
            field=models.DateTimeField(null=True),
        ),
    ]
