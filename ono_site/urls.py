from django.urls import include, path

from ono_site import health

urlpatterns = [
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    path("", include("lobby.urls")),
]

handler400 = "lobby.errors.bad_request"
handler404 = "lobby.errors.not_found"
handler500 = "lobby.errors.server_error"
