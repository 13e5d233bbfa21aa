"""What browsers and crawlers ask for: the web manifest, robots.txt, a sitemap and so on."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from dominoes_site.languages.choosing import impersonal, language_in_address
from games.catalogue import CATALOGUE

FELT_DEEP = "#0f3328"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable"))
NOT_FOR_CRAWLERS = ("/accounts/", "/admin/", "/lobby/")
#: Those who obey robots.txt when they fetch the preview of a link that somebody has shared.
PREVIEWERS = ("Discordbot", "facebookexternalhit", "LinkedInBot", "TelegramBot", "Twitterbot")
ONLY_FOR_PREVIEWERS = ("/matches/", "/tournaments/")


@impersonal
@language_in_address
@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    data = {
        "id": home,
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": _("Play dominoes free, against people or the computer."),
        "lang": get_language(),
        "categories": ["games"],
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": FELT_DEEP,
        "background_color": FELT_DEEP,
        "icons": [
            {
                "src": static(f"icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
    }
    return JsonResponse(data, content_type="application/manifest+json")


@impersonal
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    if settings.MEMBERS_ONLY:
        return HttpResponse("User-agent: *\nDisallow: /\n", content_type="text/plain")
    lines = [
        *(f"User-agent: {name}" for name in PREVIEWERS),
        *(f"Disallow: {path}" for path in NOT_FOR_CRAWLERS),
        "",
        "User-agent: *",
        *(f"Disallow: {path}" for path in (*NOT_FOR_CRAWLERS, *ONLY_FOR_PREVIEWERS)),
        "",
        f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}",
    ]
    return HttpResponse("".join(f"{line}\n" for line in lines), content_type="text/plain")


@impersonal
@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    """The pages that have an address in each language, since a crawler asks for no language."""
    guides = [reverse("rules", args=[game]) for game in CATALOGUE]
    addresses = map(request.build_absolute_uri, [reverse("home"), *guides, reverse("strategy")])
    return render(request, "pages/sitemap.xml", {"addresses": addresses}, "application/xml")


@impersonal
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/icon-192.png"))
