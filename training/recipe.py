"""Every number that decides what the training produces."""

from typing import Final

from msgspec import Struct


class Recipe(Struct, frozen=True):
    name: str
    heat: dict[int, float]
    """By batch, the share left of the rates and the entropy bonus, with straight lines between."""
    seats: dict[int, float]
    variants: dict[str, float]
    opponents: dict[str, float]
    """This and the two before are shares of the rounds."""
    actions_aim: float | None = None
    """The mean length of an `ono` round, against each opponent, above which moves get dearer."""
    seed: int = 1
    tables: int = 512
    decisions: int = 16_384
    """In one batch."""
    minibatch: int = 2048
    hidden: tuple[int, ...] = (128, 64)
    rate: float = 0.003
    critic_rate: float = 0.003
    entropy: float = 0.02
    clip: float = 0.2
    trace: float = 0.6
    """The λ of generalised advantage estimation."""
    move_price: float = 0.0002
    """The least that a move costs, where a win is worth 1."""

    @property
    def batches(self) -> int:
        return max(self.heat)


RECIPES: Final = (
    Recipe(
        "duel",
        heat={650: 1, 800: 10 / 13, 1000: 0},
        seats={2: 1},
        variants={"ono": 78, "classic": 6, "party": 8, "any": 8},
        opponents={"random": 27, "tips": 43, "itself": 14, "quirky": 12, "easy": 2, "medium": 2},
        actions_aim=77,
    ),
    Recipe(
        "table",
        heat={450: 1, 500: 8 / 9, 750: 2 / 21, 900: 0},
        seats={3: 10, 4: 76, 5: 4, 6: 5, 8: 3, 10: 2},
        variants={"ono": 74, "classic": 5, "party": 8, "any": 13},
        opponents={"random": 30, "tips": 44, "itself": 10, "quirky": 12, "easy": 2, "medium": 2},
        rate=0.002,
        critic_rate=0.002,
        entropy=0.01,
        move_price=0.0001,
    ),
)
