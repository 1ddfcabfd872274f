"""The ids of each visitor's last commands, so that one sent again is not applied again.

A visitor's ids are one string, each quoted on a line of its own, which takes a tenth of the memory
of a list of them.
"""

from typing import Final

from games.table.model import Table

KEPT_IDS: Final = 16
# People who have left may still send their last command again.
KEPT_LEAVERS: Final = 16


def has(table: Table, visitor: str, command_id: str) -> bool:
    return f"\n{command_id!a}\n" in table.receipts.get(visitor, "")


def add(table: Table, visitor: str, command_id: str) -> None:
    ids = table.receipts.get(visitor)
    if ids is None:
        members = table.members()
        for leaver in [each for each in table.receipts if each not in members][:-KEPT_LEAVERS]:
            del table.receipts[leaver]
        ids = "\n"
    elif ids.count("\n") > KEPT_IDS:
        ids = ids[ids.index("\n", 1) :]
    table.receipts[visitor] = f"{ids}{command_id!a}\n"
