from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_changes_reach_pages"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entrant",
            name="news",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ended", "Ended"),
                    ("out", "Out"),
                    ("parted", "Parted"),
                    ("result", "Result"),
                    ("turns", "Turns"),
                ],
                max_length=10,
            ),
        ),
    ]
