from django.urls import path, re_path

from lobby import api, pages, table_page

urlpatterns = [
    path("", pages.home, name="home"),
    path("t/<str:code>/", table_page.table, name="table"),
    path("api/tables/", api.make_table),
    path("api/practice/", api.practice),
    path("api/quick-match/", api.quick_match),
    re_path(r"^api/tables/(?P<code>[^/]+)/rounds/(?P<number>[0-9]{1,9})/$", api.saved_round),
]
