from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import Visitor
from tests.support.tables import laid_out, store_table


async def test_there_are_no_metrics_without_a_token_even_from_this_machine(server):
    for headers in ({}, {"Authorization": "Bearer"}):
        assert (await Visitor(server, headers).get("/metrics")).status_code == 404


async def test_the_token_shows_tables_players_moves_refusals_and_voice(serve):
    server = await serve(ONO_METRICS_TOKEN="sesame")
    sam, noor = Visitor(server), Visitor(server)
    code = await store_table(server, laid_out([sam.id, noor.id], ["R1 R2 R3", "G1 G2"], "R5"))
    seat, _ = await sam.connect(code), await noor.connect(code)
    await seat.act("play R1")
    refusal = await seat.ask("act", action="play R2", turn=seat.view["turn"])
    voice = await sam.open(f"/ws/voice/{code}/")
    await voice.send("report", outcome="relayed")
    await voice.ask("report", outcome="a label of my own")

    wrong = await Visitor(server, {"Authorization": "Bearer guess"}).get("/metrics")
    text = (await Visitor(server, {"Authorization": "Bearer sesame"}).get("/metrics")).text

    values = {
        (sample.name, *(v for k, v in sample.labels.items() if k != "process")): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert wrong.status_code == 404
    assert values["ono_tables_stored",] == values["ono_tables_open",] == 1
    assert values["ono_players",] == 2
    assert values["ono_move_seconds_count",] == values["ono_move_seconds_bucket", "+Inf"] == 1
    assert values["ono_refusals_total", refusal["code"]] == 1
    assert values["ono_voice_outcomes_total", "relayed"] == 1
    assert "my own" not in text
    assert code not in text
