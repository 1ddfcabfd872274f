"""A client's JSON, read into a type or refused with the cause."""

import re
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.json import Decoder

from games.engine.errors import Refused, Unreadable, gettext_noop

T = TypeVar("T")


class _Identified(Struct):
    id: Raw = Raw(b"null")


_identified = Decoder(_Identified)
# For an object that cannot be parsed at all: nested too deeply, or with half an emoji in it.
_PLAIN_ID = re.compile(r'"id"\s{0,9}:\s{0,9}"([^"\\]{1,40})"')


def read(decoder: Decoder[T], text: str | bytes) -> T:
    try:
        return decoder.decode(text)
    except RecursionError:
        raise Unreadable(gettext_noop("The request is nested too deeply.")) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        why = str(error)[:200]
        raise Unreadable(gettext_noop("The request is not valid: %(why)s."), why=why) from None


def too_large(most: int) -> Refused:
    message = gettext_noop("That is too large: the limit is %(most)d bytes.")
    return Refused("too_large", message, most=most)


def id_in(text: str) -> object:
    """The id of a frame that was refused, whatever else was wrong with it."""
    try:
        return _identified.decode(text).id
    except msgspec.ValidationError:
        return None
    except (msgspec.DecodeError, RecursionError):
        found = _PLAIN_ID.search(text)
        return found[1] if found else None
