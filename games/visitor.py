"""Who is asking, and what they want to be called."""

import unicodedata
from typing import Final, Literal, get_args

from msgspec import Struct

from games.engine.errors import Refused, gettext_noop
from games.limits import Limits

Avatar = Literal[
    "falcon", "oryx", "camel", "fox", "cat", "owl",
    "turtle", "dolphin", "lion", "rabbit", "bee", "crab",
]  # fmt: skip
AVATARS: Final[tuple[Avatar, ...]] = get_args(Avatar)

# Emoji, flags and Persian spelling need these; the other invisible characters only mislead.
_JOINERS = frozenset({"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))})
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


class Visitor(Struct, frozen=True):
    id: str
    """The hash of the identity cookie; empty if the client sent none."""
    address: str
    """What per-address limits count: an IPv4 address or an IPv6 /64."""
    language: str


def clean_name(typed: str, limits: Limits) -> str:
    too_long = Refused(
        "name_too_long",
        gettext_noop("A name can have at most %(characters)d characters and %(bytes)d bytes."),
        characters=limits.name_characters,
        bytes=limits.name_bytes,
    )
    spaced = " ".join(typed.split())
    if len(spaced) > limits.name_bytes:
        raise too_long
    name = unicodedata.normalize("NFC", " ".join("".join(filter(_is_shown, spaced)).split()))
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise Refused("name_empty", gettext_noop("A name needs at least one visible character."))
    if len(name.encode()) > limits.name_bytes or _reads_longer(name, limits.name_characters):
        raise too_long
    return name


def _is_shown(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANK_LETTERS
    return not hidden or character in _JOINERS


def _reads_longer(name: str, characters: int) -> bool:
    if len(name) <= characters:
        return False
    import regex  # Few names get this far, and it takes megabytes.

    return len(regex.findall(r"\X", name)) > characters
