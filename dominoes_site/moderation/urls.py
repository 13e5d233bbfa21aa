from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("players/<str:username>/report/", RedirectView.as_view(url="/"), name="report"),
    path("players/<str:username>/block/", RedirectView.as_view(url="/"), name="block"),
]
