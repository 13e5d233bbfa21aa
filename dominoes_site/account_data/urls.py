from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("settings/", RedirectView.as_view(url="/"), name="account_settings"),
]
