"""Reading the files that `ono replay` and `ono verify` are given."""

from typing import BinaryIO, Final

import click
import msgspec

from games.engine.record import FORMAT, Record

MAX_FILE_BYTES: Final = 32 * 1024 * 1024
MAX_ROUND_BYTES: Final = 2 * 1024 * 1024


class BadFile(click.ClickException):
    exit_code = 2


def read_text(file: BinaryIO, most: int) -> str:
    data = file.read(most + 1)
    if len(data) > most:
        raise BadFile(f"The file is too large: the limit is {most // 1024**2} MiB.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text; save it as UTF-8.") from None
    if not text.strip():
        raise BadFile("The file is empty.")
    return text


def parse(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise BadFile(f"This is not whole JSON: {error}.") from None
    except RecursionError:
        raise BadFile("The JSON is nested too deeply.") from None


def is_saved_round(written: object) -> bool:
    return isinstance(written, dict) and "seed" in written and "hands" not in written


def read_record(written: object) -> Record:
    if not isinstance(written, dict) or "format" not in written:
        raise BadFile("This is not a saved ONO round: it has no `format`.")
    if isinstance(number := written["format"], int) and number != FORMAT:
        raise BadFile(f"This is not a saved ONO round of format {FORMAT}: its format is {number}.")
    try:
        return msgspec.convert(written, Record)
    except msgspec.ValidationError as error:
        raise BadFile(f"This is not a valid saved ONO round: {str(error)[:300]!r}.") from None
