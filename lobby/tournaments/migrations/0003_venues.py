from typing import Any

from django.db import migrations
from django.db.models import OuterRef


def name_venues(apps: Any, schema_editor: Any) -> None:
    pairings = apps.get_model("tournaments", "Pairing").objects.order_by()
    paired = apps.get_model("games", "Match").objects.filter(pk__in=pairings.values("match"))
    paired.update(venue=pairings.filter(match=OuterRef("pk")).values("tournament"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_lapsing"), ("games", "0013_drop_claims")]

    operations = [migrations.RunPython(name_venues)]
