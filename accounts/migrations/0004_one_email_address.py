from django.apps.registry import Apps
from django.db import migrations


def finish_changes_of_address(apps: Apps, schema_editor: object) -> None:
    """Reset links go to `User.email` alone, so it must be the address that was last asked for.

    That is the newest of the current address and those added after it, with confirmed ones first.
    The others stay listed, for their owner to choose or remove.
    """
    addresses = apps.get_model("account", "EmailAddress").objects
    users = apps.get_model("accounts", "User").objects
    for user in users.filter(pk__in=addresses.filter(primary=False).values("user")):
        listed = addresses.filter(user=user)
        current = listed.filter(email__iexact=user.email).first()
        chosen = listed.filter(pk__gte=current.pk if current else 0).latest("verified", "pk")
        listed.update(primary=False)
        listed.filter(pk=chosen.pk).update(primary=True)
        users.filter(pk=user.pk).update(email=chosen.email)


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0003_reserved_names"),
    ]

    operations = [migrations.RunPython(finish_changes_of_address, migrations.RunPython.noop)]
