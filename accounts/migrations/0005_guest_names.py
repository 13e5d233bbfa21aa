from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_one_email_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="guest_name",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
    ]
