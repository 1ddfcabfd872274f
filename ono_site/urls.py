from django.urls import include, path

from ono_site import health

urlpatterns = [
    path("healthz", health.healthz),
    path("", include("lobby.urls")),
]
