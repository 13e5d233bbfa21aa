from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_cut_offs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Downtime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="warned_at",
            field=models.DateTimeField(null=True),
        ),
    ]
