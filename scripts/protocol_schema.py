"""Writes `docs/protocol.schema.json` from the types that the server reads and writes."""

import json
from pathlib import Path
from typing import Any, Final

import msgspec

from games.engine.record import Record
from games.service.ways_in import Profile
from games.wire.messages import Message
from games.wire.requests import Request
from lobby.bodies import Created, NewPractice, NewProfile, NewQuickMatch, NewTable, Refusal
from signalling.wire import VoiceMessage, VoiceRequest

FILE: Final = Path(__file__).resolve().parents[1] / "docs/protocol.schema.json"

_UNIONS = {
    "TableRequest": Request,
    "TableMessage": Message,
    "VoiceRequest": VoiceRequest,
    "VoiceMessage": VoiceMessage,
}
_BODIES = (NewTable, NewPractice, NewQuickMatch, NewProfile, Created, Profile, Record, Refusal)


def schema() -> dict[str, Any]:
    roots, definitions = msgspec.json.schema_components(
        [*_UNIONS.values(), *_BODIES], schema_hook=lambda _object: {"description": "Any value."}
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "ONO's protocol",
        "description": "Check a frame or a body against its entry in $defs; see protocol.md.",
        "$defs": dict(zip(_UNIONS, roots, strict=False)) | definitions,
    }


if __name__ == "__main__":
    FILE.write_text(json.dumps(schema(), indent=1) + "\n")
