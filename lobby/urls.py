from django.urls import path, re_path
from django.views.i18n import set_language

from lobby import api, pages, table_page

urlpatterns = [
    path("", pages.home, name="home"),
    path("t/<str:code>/", table_page.table, name="table"),
    path("language/", set_language, name="set_language"),
    path("api/tables/", api.make_table),
    path("api/practice/", api.practice),
    path("api/quick-match/", api.quick_match),
    re_path(r"^api/tables/(?P<code>[^/]+)/rounds/(?P<number>[0-9]{1,9})/$", api.saved_round),
]
