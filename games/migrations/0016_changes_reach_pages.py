from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_end_detail"),
    ]

    operations = [
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("revision", models.BigIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="bystanders_wins",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="process",
            name="slow_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="waits_at_table",
            field=models.BooleanField(default=False),
        ),
    ]
