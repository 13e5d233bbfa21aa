from django.urls import include, path

from dominoes_site.languages import views as languages
from dominoes_site.moderation.admin.site import site as moderation_site

urlpatterns = [
    path("", include("dominoes_site.pages.urls")),
    path("", include("dominoes_site.players.urls")),
    path("", include("dominoes_site.moderation.urls")),
    path("", include("dominoes_site.account_data.urls")),
    path("notifications/", include("dominoes_site.notifications.urls")),
    path("language/", languages.switch, name="set_language"),
    path("jsi18n/", languages.catalog, name="javascript-catalog"),
    path("api/v1/", include("dominoes_site.api.urls")),
    path("", include("games.urls")),
    path("", include("lobby.urls")),
    path("tournaments/", include("lobby.tournaments.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", moderation_site.urls),
]
