from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_drop_claims"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="ruling",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "Cancelled"),
                    ("removed", "Removed"),
                    ("withdrew", "Withdrew"),
                    ("first", "First"),
                    ("second", "Second"),
                    ("draw", "Draw"),
                    ("none", "None"),
                ],
                max_length=10,
            ),
        ),
    ]
