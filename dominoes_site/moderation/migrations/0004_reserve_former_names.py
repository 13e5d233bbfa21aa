from hashlib import sha256

from django.apps.registry import Apps
from django.db import migrations
from django.db.models.functions import Lower


def reserve_former_names(apps: Apps, schema_editor: object) -> None:
    """All but those that somebody has by now."""
    renames = apps.get_model("moderation", "Action").objects.filter(kind="rename")
    in_use = apps.get_model("accounts", "User").objects.values(name=Lower("username"))
    free = renames.exclude(old_name="").annotate(name=Lower("old_name")).exclude(name__in=in_use)
    for name in free.values_list("name", flat=True):
        apps.get_model("accounts", "ReservedName").objects.update_or_create(
            digest=sha256(name.encode()).hexdigest(), defaults={"until": None}
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_reserved_names"), ("moderation", "0003_reset_links")]

    operations = [migrations.RunPython(reserve_former_names, migrations.RunPython.noop)]
