from django.urls import path

from dominoes_site.notifications import views

app_name = "notifications"
urlpatterns = [
    path("", views.switches, name="switches"),
    path("key/", views.key, name="key"),
    path("subscribe/", views.subscribe, name="subscribe"),
    path("unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("mail/<slug:secret>/", views.stop_mail, name="stop_mail"),
]
