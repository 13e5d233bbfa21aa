from django.urls import path

from accounts.signup import SignupView
from dominoes_site.account_data import views

urlpatterns = [
    # In place of allauth's own, whose routes come later.
    path("accounts/signup/", SignupView.as_view(), name="account_signup"),
    path("settings/", views.account_settings, name="account_settings"),
    path("settings/download/", views.download, name="download_data"),
    path("settings/close/", views.close, name="close_account"),
]
