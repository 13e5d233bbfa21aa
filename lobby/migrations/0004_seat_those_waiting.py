"""People who were waiting get seats in the order that they came, and their tables a last use."""

from typing import Any

from django.db import migrations
from django.db.models import F


def seat_those_waiting(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("lobby", "Table").objects
    tables.update(used_at=F("created_at"))
    for table in tables.filter(places__isnull=False).distinct():
        for seat, place in enumerate(table.places.order_by("pk")):
            place.seat, place.is_listed = seat, not table.is_private
            place.save()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_seats_and_challenges")]
    operations = [migrations.RunPython(seat_those_waiting, migrations.RunPython.noop)]
