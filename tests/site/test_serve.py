import socket
import ssl

import httpx
import pytest

from ono_site import certificates
from tests.support.ono_command import ono
from tests.support.servers import Server, free_port


async def complaint(folder, *arguments, **settings):
    status, output = await ono(
        "serve", "--port", free_port(), *arguments, **{"ONO_DATA_DIR": folder, **settings}
    )
    (sentence,) = output.splitlines()
    assert status == 1
    return sentence


async def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = await complaint(tmp_path, "--port", port)

    assert f"port {port} (address already in use)" in sentence


async def test_a_data_folder_that_cannot_be_written_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()

    assert "cannot be written" in await complaint(tmp_path / "file" / "ono")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ONO_MAX_WATCHERS", "many"),
        ("ONO_PUBLIC_URL", "ono.example.org"),
        ("ONO_REDIS_URL", "localhost"),
        ("ONO_STUN_PORT", "70000"),
        ("ONO_TURN_URLS", "ono.example.org"),
        ("ONO_TURN_SECRET", "with no address"),
    ],
)
async def test_a_bad_setting_gets_one_sentence_that_names_it(tmp_path, name, value):
    assert name in await complaint(tmp_path, **{name: value})


async def test_a_certificate_with_the_wrong_key_gets_one_sentence(tmp_path):
    given = certificates.home_made(tmp_path, "https://one.test").rename(tmp_path / "given.pem")
    other = certificates.home_made(tmp_path, "https://other.test")

    sentence = await complaint(tmp_path, "--cert", given, "--key", other)

    assert "are not a certificate and its key" in sentence


def test_the_home_made_certificate_is_private_and_kept_until_the_address_changes(tmp_path):
    file = certificates.home_made(tmp_path, "https://192.168.1.2:8000")
    first = file.read_bytes()

    assert file.stat().st_mode & 0o077 == 0
    assert certificates.home_made(tmp_path, "https://192.168.1.2:9000").read_bytes() == first
    assert certificates.home_made(tmp_path, "https://192.168.1.3:8000").read_bytes() != first


class SecureServer(Server):
    async def start(self):
        self.url = self.url.replace("http", "https")
        return await super().start()

    async def _answers(self):
        assert self.process.poll() is None, self.log
        return "ONO is ready" in self.log


async def test_a_given_certificate_serves_https_that_the_doctor_passes(tmp_path):
    file = certificates.home_made(tmp_path, "https://localhost")
    server = await SecureServer(tmp_path, arguments=["--cert", file, "--key", file]).start()
    try:
        trust = ssl.create_default_context(cafile=file)
        async with httpx.AsyncClient(verify=trust, trust_env=False, timeout=None) as client:
            home = await client.get(server.url)
        status, findings = await ono("doctor", server.url, **server.settings)
        _, untrusting = await ono("doctor", server.url, ONO_DATA_DIR=tmp_path / "elsewhere")
    finally:
        await server.stop()

    assert all("Secure" in cookie for cookie in home.headers.get_list("set-cookie"))
    assert home.cookies
    assert (status, "ok    HTTPS" in findings) == (0, True), findings
    assert "FAIL  HTTPS: The certificate is not trusted" in untrusting
