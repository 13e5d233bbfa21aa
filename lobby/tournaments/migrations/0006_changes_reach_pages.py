from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_participants"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="news",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ended", "Ended"),
                    ("out", "Out"),
                    ("parted", "Parted"),
                    ("result", "Result"),
                ],
                max_length=10,
            ),
        ),
    ]
