from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_tournaments"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="action",
            options={
                "default_permissions": ["view"],
                "permissions": [
                    ("ban_player", "Can ban and unban players"),
                    ("rename_player", "Can rename players"),
                    ("reset_password", "Can make links that reset players' passwords"),
                    ("abort_match", "Can abort live matches"),
                    ("void_match", "Can void finished matches"),
                    ("moderate_tournament", "Can rename and cancel tournaments"),
                ],
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
                    ("reset", "Make a reset link"),
                    ("abort", "Abort"),
                    ("void", "Void"),
                    ("uphold", "Uphold report"),
                    ("dismiss", "Dismiss report"),
                    ("appoint", "Appoint moderator"),
                    ("revoke", "Revoke moderator"),
                    ("retitle", "Rename tournament"),
                    ("cancel", "Cancel tournament"),
                ],
                max_length=10,
            ),
        ),
    ]
