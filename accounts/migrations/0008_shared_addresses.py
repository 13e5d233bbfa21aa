from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0007_cut_offs"),
    ]

    # allauth made this index while `ACCOUNT_UNIQUE_EMAIL` was on, and has no migration to drop it.
    operations = [
        migrations.RunSQL("DROP INDEX IF EXISTS unique_verified_email", migrations.RunSQL.noop)
    ]
