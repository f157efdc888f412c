from django.urls import URLPattern, URLResolver, path
from django.views.i18n import set_language

from divozviri_site import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", views.health, name="health"),
    path("language/", set_language, name="set_language"),
]
