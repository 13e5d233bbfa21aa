"""Links that people send each other."""

from functools import lru_cache
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import SeatLink
from games.queries import links_used_at, was_taken_back


@lru_cache(maxsize=256)
def qr_code(link: str) -> str:
    """As the address of an image. It is remembered, since a live page asks again and again."""
    return segno.make_qr(link).svg_data_uri(scale=6, light="#fff")


def seat_link_page(request: HttpRequest, link: SeatLink, route: str, back: str) -> HttpResponse:
    url = request.build_absolute_uri(reverse(route, args=[link.venue, link.secret]))
    context = {"owner": link.owner, "link": url, "qr_code": qr_code(url), "back": back}
    return render(request, "lobby/seat_link.html", context)


def links_context(venue: str, player: User | None) -> dict[str, Any]:
    used = list(links_used_at(venue, timezone.now()))
    return {"links_used": used, "is_link_ended": used and player and was_taken_back(player, venue)}
