"""A table as bytes, under a format number."""

from typing import Final

import msgspec

from games.engine.errors import Refused, gettext_noop
from games.table.model import Table

FORMAT: Final = 1

_encoder = msgspec.msgpack.Encoder()
_envelope = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw])
_table = msgspec.msgpack.Decoder(Table)


def dump(table: Table) -> bytes:
    return _encoder.encode((FORMAT, table))


def load(document: bytes) -> Table:
    try:
        number, body = _envelope.decode(document)
        if number != FORMAT:
            raise Refused(
                "damaged",
                gettext_noop(
                    "This table was saved in format %(format)d, which this server cannot read."
                ),
                format=number,
            )
        return _table.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
        raise Refused(
            "damaged", gettext_noop("This table's saved data is damaged. Please make a new table.")
        ) from None
