import re

from tests.support.ono_command import ono
from tests.support.servers import free_port


async def examine(url, **settings):
    status, output = await ono("doctor", url, **settings)
    return status, {
        subject: verdict for verdict, subject in re.findall(r"(?m)^(\w+) +(.+?):", output)
    }


async def test_a_server_with_no_set_up_is_well_but_lacks_https_and_a_relay(server):
    status, verdicts = await examine(server.url, **server.settings)

    assert status == 0
    assert verdicts.pop("HTTPS") == verdicts.pop("TURN") == "warn"
    assert {verdicts[subject] for subject in ("store", "site", "proxy", "sockets", "STUN")} == {
        "ok"
    }


async def test_a_stopped_server_and_a_damaged_database_fail(tmp_path):
    (tmp_path / "ono.sqlite3").write_text("not a database" * 100)

    status, verdicts = await examine(f"http://127.0.0.1:{free_port()}", ONO_DATA_DIR=tmp_path)

    assert status == 1
    assert verdicts["store"] == verdicts["site"] == verdicts["STUN"] == "FAIL"


async def test_a_redis_that_can_lose_moves_is_a_warning_and_a_stopped_one_fails(
    server, redis, tmp_path
):
    settings = {"ONO_DATA_DIR": tmp_path, "ONO_REDIS_URL": redis.url}
    redis.options = {}
    await redis.restart()
    assert (await examine(server.url, **settings))[1]["store"] == "warn"

    await redis.stop()
    assert (await examine(server.url, **settings))[1]["store"] == "FAIL"
