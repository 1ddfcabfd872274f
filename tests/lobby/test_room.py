"""What the server gives the panels around the play."""

from io import BytesIO

import pytest
import segno
from django.conf import settings as django_settings

TOKEN = "5a" * 16


async def make_table(client):
    return (await client.post("/api/tables/", {}, content_type="application/json")).json()["code"]


def squares(svg):
    return svg.rpartition(b' d="')[2]


def qr_of(url):
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", xmldecl=False)
    return squares(picture.getvalue())


async def test_a_qr_code_holds_the_link_and_a_posted_token_goes_in_its_fragment(async_client):
    link = "http://testserver/t/ACDEFHJK/"
    plain = await async_client.get("/t/acde-fhjk/qr/")
    assert plain["Content-Type"] == "image/svg+xml"
    assert squares(plain.content) == qr_of(link)
    private = await async_client.post("/t/ACDEFHJK/qr/", {"seat": TOKEN})
    assert squares(private.content) == qr_of(f"{link}#seat={TOKEN}")


async def test_no_qr_code_is_drawn_of_anything_else(async_client):
    assert (await async_client.get("/t/nonsense/qr/")).status_code == 404
    assert (await async_client.post("/t/ACDEFHJK/qr/", {"seat": TOKEN + "x"})).status_code == 400


@pytest.mark.parametrize(
    ("origin", "warned"),
    [
        ("http://localhost:8000", True),
        ("http://127.0.0.1:8000", True),
        ("http://[::1]:8000", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://ono.example", False),
    ],
)
async def test_a_link_that_no_other_device_can_open_comes_with_a_warning(
    async_client, service, settings, origin, warned
):
    settings.PUBLIC_ORIGIN = origin
    page = await async_client.get(f"/t/{await make_table(async_client)}/")
    assert ("works only on this computer" in page.text) == warned


@pytest.mark.parametrize("allowed", [True, False])
async def test_an_operator_can_take_sips_off_the_rules_form(async_client, service, allowed):
    service.sips_allowed = allowed
    page = await async_client.get(f"/t/{await make_table(async_client)}/")
    assert ('"name": "sips"' in page.text) == allowed


async def test_a_page_can_ask_which_scripts_are_current(async_client):
    answer = await async_client.get("/api/version/")
    assert django_settings.STATIC_URL.endswith(f"/{answer.text}/")
