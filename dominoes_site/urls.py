from django.conf import settings
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from dominoes_site.moderation.admin.site import site as moderation_site

catalog = cache_control(max_age=0 if settings.DEBUG else 3600)(JavaScriptCatalog.as_view())

urlpatterns = [
    path("", include("dominoes_site.pages.urls")),
    path("", include("dominoes_site.players.urls")),
    path("", include("dominoes_site.moderation.urls")),
    path("", include("dominoes_site.account_data.urls")),
    path("api/v1/", include("dominoes_site.api.urls")),
    path("", include("games.urls")),
    path("", include("lobby.urls")),
    path("tournaments/", include("lobby.tournaments.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", moderation_site.urls),
    path("jsi18n/", catalog, name="javascript-catalog"),
]
