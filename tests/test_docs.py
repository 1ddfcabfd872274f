"""The docs' facts that the code can check."""

import json
import re

import msgspec

from games.engine.position import play_position
from games.engine.rules import Rules
from ono_site.config import read_config
from tests.support.servers import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_example_position_gives_the_example_outcome_and_every_option_is_listed():
    page = read("rules.md")
    position, outcome = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    assert json.loads(json.dumps(play_position(position))) == outcome
    assert all(f"`{option}`" in page for option in Rules.__struct_fields__)


def test_each_limit_and_delay_is_documented_with_its_default():
    config = read_config({})
    defaults = {
        prefix + name.upper(): str(value)
        for prefix, section in (("ONO_MAX_", config.limits), ("ONO_DELAY_", config.delays))
        for name, value in msgspec.structs.asdict(section).items()
    }
    rows = re.findall(r"^\| `(ONO_(?:MAX|DELAY)_\w+)` \| (\S+)", read("settings.md"), re.MULTILINE)
    assert sorted(rows) == sorted(defaults.items())


def test_every_link_between_pages_leads_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
