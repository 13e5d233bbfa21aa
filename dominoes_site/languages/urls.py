from django.urls import path

from dominoes_site.languages import views

urlpatterns = [
    path("language/", views.switch, name="set_language"),
    path("jsi18n/", views.catalog, name="javascript-catalog"),
]
