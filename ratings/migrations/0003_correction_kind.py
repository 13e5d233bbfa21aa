from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_ladders")]

    operations = [
        migrations.AlterField(
            model_name="ratingchange",
            name="kind",
            field=models.CharField(
                choices=[("result", "Result"), ("void", "Voided"), ("correction", "Correction")],
                default="result",
                max_length=10,
            ),
        ),
    ]
