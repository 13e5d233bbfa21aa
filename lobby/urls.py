from django.urls import path

from lobby import views

app_name = "lobby"
urlpatterns = [
    path("lobby/", views.index, name="index"),
    path("lobby/find/", views.find, name="find"),
    path("lobby/invite/", views.invite, name="invite"),
    path("tables/<slug:table_id>/", views.table, name="table"),
    path("tables/<slug:table_id>/join/", views.join, name="join"),
    path("tables/<slug:table_id>/start/", views.start, name="start"),
    path("tables/<slug:table_id>/leave/", views.leave, name="leave"),
]
