from django.urls import path

from dominoes_site.moderation import views

urlpatterns = [
    path("players/<str:username>/report/", views.report, name="report"),
    path("players/<str:username>/block/", views.block, name="block"),
]
