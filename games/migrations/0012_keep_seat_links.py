from typing import Any

from django.db import migrations
from django.db.models import F


def keep_seat_links(apps: Any, schema_editor: Any) -> None:
    seats, links = apps.get_model("games", "Seat").objects, apps.get_model("games", "SeatLink")
    apps.get_model("games", "Match").objects.update(venue=F("id"))
    seats.filter(regained=True).update(link_uses=1)
    for seat in seats.filter(user__is_guest=True, match__ended_at=None).exclude(claim=""):
        links.objects.create(venue=seat.match_id, owner_id=seat.user_id, secret=seat.claim)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_seat_links")]

    operations = [migrations.RunPython(keep_seat_links)]
