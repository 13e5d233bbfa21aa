from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def drop_spare_addresses(apps: Apps, schema_editor: object) -> None:
    """An account keeps the address in its Settings. Since 0004 the others have had no use."""
    addresses = apps.get_model("account", "EmailAddress").objects
    addresses.exclude(email__iexact=F("user__email")).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_longer_guest_names")]

    operations = [migrations.RunPython(drop_spare_addresses, migrations.RunPython.noop)]
