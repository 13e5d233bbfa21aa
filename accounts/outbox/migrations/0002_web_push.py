import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.outbox.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_drop_spare_addresses"),
        ("outbox", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Switches",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="switches",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("muted", models.JSONField(default=list)),
                ("daily_mail", models.BooleanField(default=False)),
                ("mailed_at", models.DateTimeField(null=True)),
                ("site", models.CharField(blank=True, max_length=300)),
                (
                    "secret",
                    models.CharField(
                        default=accounts.outbox.models.new_secret, max_length=32, unique=True
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="mail",
            name="headers",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.CreateModel(
            name="Subscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(db_index=True, max_length=32)),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("service", models.CharField(max_length=300)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("language", models.CharField(max_length=15)),
                ("subscribed_at", models.DateTimeField()),
                ("paused_until", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subscriptions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Push",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("tag", models.CharField(max_length=100)),
                ("url", models.TextField()),
                ("title", models.TextField()),
                ("body", models.TextField()),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "subscription",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pushes",
                        to="outbox.subscription",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
