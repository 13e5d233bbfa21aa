import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="action",
            options={
                "default_permissions": ["view"],
                "permissions": [
                    ("ban_player", "Can ban and unban players"),
                    ("rename_player", "Can rename players"),
                    ("abort_match", "Can abort live matches"),
                    ("void_match", "Can void finished matches"),
                    ("moderate_tournament", "Can rename and cancel tournaments"),
                ],
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.AddField(
            model_name="action",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="actions",
                to="tournaments.tournament",
            ),
        ),
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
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
        migrations.AlterField(
            model_name="action",
            name="new_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AlterField(
            model_name="action",
            name="old_name",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
