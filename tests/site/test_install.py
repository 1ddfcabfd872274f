"""ONO installed as a host would, away from the checkout, with no Node or gettext on PATH."""

import asyncio
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.clients import Visitor, play_to_the_end
from tests.support.servers import PROGRAMS, ROOT, Server, environment

ARABIC = re.compile("[\u0621-\u064a]{3}")


def run(*command, cwd, **settings):
    done = subprocess.run(
        command, cwd=cwd, env=environment(**settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The tree as it would be committed now."""
    folder = tmp_path_factory.mktemp("repository")
    tree = ("git", f"--git-dir={folder}/.git", f"--work-tree={ROOT}")
    run("git", "init", "--quiet", cwd=folder)
    run(*tree, "add", "--all", cwd=ROOT)
    run(*tree, "-c", "user.name=ONO", "-c", "user.email=ono@example.org", "commit", "-m.", cwd=ROOT)
    run("git", "checkout", "--", ".", cwd=folder)
    return folder


class Installed(Server):
    def install(self, how, repository):
        programs = self.folder / "programs"
        programs.mkdir()
        for name in ("git", "sed", "basename", "uname"):  # Parts of git are shell scripts.
            (programs / name).symlink_to(shutil.which(name))
        self.settings |= {"PATH": programs, "PYTHONPATH": ""}

        def uv(*arguments):
            run(
                PROGRAMS / "uv",
                *arguments,
                "--python",
                self.python,
                cwd=self.folder,
                **self.settings,
            )

        self.python = sys.executable
        uv("venv", "venv")
        self.python = self.folder / "venv/bin/python"
        source = f"git+{repository.as_uri()}"
        if how == "wheel":
            uv("build", repository, "--out-dir", "dist")
            (source,) = self.folder.glob("dist/*.whl")
        uv("pip", "install", source)

    def command(self):
        elsewhere = (shutil.which("env"), "--chdir", self.folder)
        return [*elsewhere, self.folder / "venv/bin/ono", "serve", "--port", self.port]


async def read_every_part(visitor, path):
    """The page and each script, style sheet and picture that it names, as text."""
    page = await visitor.get(path)
    parts = re.findall(r'(?:src|href)="(/(?:static|translations)/[^"]+)"', page.text)
    answers = [page, *await asyncio.gather(*map(visitor.get, parts))]
    assert parts
    assert not [answer.url for answer in answers if answer.status_code != 200]
    return {answer.url.path: answer.text for answer in answers}


@pytest.mark.parametrize("how", ["wheel", "git"])
async def test_an_install_serves_the_whole_game_in_both_languages(how, repository, tmp_path):
    server = Installed(tmp_path)
    await asyncio.to_thread(server.install, how, repository)
    await server.start()
    try:
        english, arab = Visitor(server), Visitor(server, {"Accept-Language": "ar"})
        code = await arab.create("/api/practice/", level="hard")
        for path in ("/", "/rules/", f"/t/{code}/"):
            assert 'lang="en"' in (await read_every_part(english, path))[path]
            parts = await read_every_part(arab, path)
            assert len(ARABIC.findall(parts[path])) > 20
        (catalogue,) = (text for path, text in parts.items() if path.startswith("/translations/"))
        assert ARABIC.search(catalogue) or "\\u06" in catalogue

        seat = await arab.connect(code)
        assert ARABIC.search((await seat.ask("sit", name="Twice"))["message"])
        voice = await arab.open(f"/ws/voice/{code}/")
        await voice.find(lambda message: message["type"] == "welcome")
        await play_to_the_end(seat)
    finally:
        await server.stop()
    assert "Traceback" not in server.log
