"""Table codes: hard to guess, easy to say, and forgiving to read."""

import re
import secrets
import unicodedata
from typing import Final
from urllib.parse import unquote

# No two of these look alike. Eight of the 21 make 35.1 bits.
ALPHABET: Final = "ACDEFHJKMNPRTVWXY3479"
LENGTH: Final = 8

_LONGEST_PASTE = 2048
_IN_LINK = re.compile(r"/t/([^/?#]+)", re.IGNORECASE)
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code in a typed or pasted text, whatever its case, spacing, dashes or digits."""
    text = unicodedata.normalize("NFKC", unquote(typed[:_LONGEST_PASTE]))
    link = _IN_LINK.search(text)
    # A pasted message can go on after the link.
    candidates = [link[1], *link[1].split()[:1]] if link else [text]
    return next((code for code in map(_plain, candidates) if _CODE.fullmatch(code)), None)


def _plain(text: str) -> str:
    return "".join(
        str(int(character)) if character.isdecimal() else character.upper()
        for character in text
        if character.isalnum() and unicodedata.category(character) != "Lm"
    )
