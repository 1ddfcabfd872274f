import re

from tests.support.clients import Visitor
from tests.support.tables import laid_out, store_table


async def preloaded(visitor, code):
    page = (await visitor.get(f"/t/{code}/")).text
    return set(re.findall(r'rel="modulepreload" href="/static/\w+/js/([^"]+)"', page))


async def test_a_code_typed_any_old_way_leads_to_the_tables_own_address(server):
    visitor = Visitor(server)
    code = await visitor.create(seats=2)

    response = await visitor.get(f"/t/{code[:4].lower()}-{code[4:]}/")

    assert (response.status_code, response.headers["Location"]) == (302, f"/t/{code}/")


async def test_an_unknown_code_gets_a_page_with_a_way_on(server):
    response = await Visitor(server).get("/t/AAAAAAAA/")

    assert response.status_code == 404
    assert 'href="/"' in response.text


async def test_the_page_preloads_what_the_phase_needs_however_deep_the_import(server):
    visitor = Visitor(server)
    waiting = await preloaded(visitor, await visitor.create(seats=2))
    table = laid_out([visitor.id, "easy"], ["R1", "R2"], "R5")
    playing = await preloaded(visitor, await store_table(server, table))

    assert "session/socket.js" in waiting & playing
    assert "room/waiting.js" in waiting - playing
    assert "table/hand.js" in playing - waiting


async def test_a_style_sheet_comes_whole_and_a_script_without_comments(server):
    visitor = Visitor(server)
    static = re.search(r"/static/\w+/", (await visitor.get("/")).text)[0]

    sheet = (await visitor.get(f"{static}css/table.css")).text
    script = (await visitor.get(f"{static}js/table/hand.js")).text

    assert "@import" not in sheet
    assert ".button" in sheet
    assert "@param" not in script
    assert "export class Hand" in script
