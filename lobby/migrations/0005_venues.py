from typing import Any

from django.db import migrations


def name_venues(apps: Any, schema_editor: Any) -> None:
    """A private table's latest match, and any link into it, belong to that table."""
    tables = apps.get_model("lobby", "Table").objects.filter(is_private=True, match__isnull=False)
    for table_id, match_id in list(tables.values_list("pk", "match")):
        apps.get_model("games", "Match").objects.filter(pk=match_id).update(venue=table_id)
        apps.get_model("games", "SeatLink").objects.filter(venue=match_id).update(venue=table_id)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_seat_those_waiting"), ("games", "0013_drop_claims")]

    operations = [migrations.RunPython(name_venues)]
