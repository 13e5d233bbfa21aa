from django.urls import include, path

from accounts.views import invitation
from dominoes_site.account_data import bots, emblem, guest_pages, views

urlpatterns = [
    # In place of allauth's own, whose routes come later.
    path("accounts/", include("accounts.urls")),
    path("accounts/bot/", bots.bot_account, name="bot_account"),
    path("invitations/<slug:secret>/", invitation, name="invitation"),
    path("guest/", guest_pages.guest, name="guest"),
    path("guest/<slug:secret>/", guest_pages.guest_link, name="guest_link"),
    path("settings/", views.account_settings, name="account_settings"),
    path("settings/emblem/", emblem.emblem, name="emblem"),
    path("settings/download/", views.download, name="download_data"),
    path("settings/close/", views.close, name="close_account"),
]
