from django.urls import path, re_path
from django.views.i18n import set_language

from lobby import api, head, home, pages, replays, room_views, table_page

urlpatterns = [
    path("", home.home, name="home"),
    path("profile/", home.save_profile, name="profile"),
    path("play/friends/", home.make_table, name="make_table"),
    path("play/quick-match/", home.quick_match, name="quick_match"),
    path("play/practice/<slug:level>/", home.practice, name="practice"),
    path("join/", home.join, name="join"),
    path("leave/", home.leave, name="leave"),
    path("rules/", pages.rules, name="rules"),
    path("privacy/", pages.privacy, name="privacy"),
    path("manifest.webmanifest", head.manifest, name="manifest"),
    path("translations/<slug:version>/<slug:language>.js", head.catalogue, name="catalogue"),
    path("t/<str:code>/", table_page.table, name="table"),
    path("t/<str:code>/qr/", room_views.qr_code, name="qr_code"),
    path("r/<slug:replay_id>/", replays.page, name="replay"),
    path("api/replays/<slug:replay_id>/", replays.download, name="replay_file"),
    re_path(r"^api/replays/(?P<replay_id>\w+)/steps/(?P<part>[0-9]{1,4})/$", replays.steps),
    re_path(r"^api/replays/(?P<replay_id>\w+)/review/(?P<seat>[0-9]{1,2})/$", replays.review),
    path("api/version/", room_views.static_version),
    path("language/", set_language, name="set_language"),
    path("api/tables/", api.make_table),
    path("api/profile/", api.profile),
    path("api/practice/", api.practice),
    path("api/quick-match/", api.quick_match),
    re_path(r"^api/tables/(?P<code>[^/]+)/rounds/(?P<number>[0-9]{1,9})/$", api.saved_round),
]
