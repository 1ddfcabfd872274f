import math

import pytest

from games.codes import ALPHABET, LENGTH, new_code, read_code


def test_a_code_has_35_random_bits_and_no_look_alikes():
    assert LENGTH * math.log2(len(set(ALPHABET))) >= 35
    assert not set(ALPHABET) & set("0O1IL5S2Z8B")
    assert len({new_code() for _ in range(1000)}) == 1000


@pytest.mark.parametrize(
    "typed",
    [
        "acdk3479",
        " ACDK 3479\n",
        "ACDK-3479",
        "acdk–٣٤٧٩",
        "\u200fACDK\u00a0۳۴۷۹\u200e",
        "ＡＣＤＫ３４７９",
        "https://ono.example/t/ACDK3479/",
        "ono.example/T/acdk-3479?from=chat#x",
        "https://ono.example/t/ACDK%203479/",
        "Join me: https://ono.example/t/ACDK3479 and bring snacks",
    ],
)
def test_a_code_is_read_however_it_is_typed_or_pasted(typed):
    assert read_code(typed) == "ACDK3479"


@pytest.mark.parametrize("typed", ["", "ACDK347", "ACDK34790", "https://ono.example/", "A" * 10**6])
def test_what_is_no_code_is_not_read_as_one(typed):
    assert read_code(typed) is None
