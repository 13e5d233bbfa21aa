from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_shared_addresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="guest_link",
            field=models.CharField(
                blank=True, editable=False, max_length=32, null=True, unique=True
            ),
        ),
    ]
