"""What an attentive onlooker remembers of a round."""

from games.engine.events import Event
from games.engine.rules import Rules


class Memory:
    """Folded from public events alone, so one serves every seat."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules = rules
        self.seats = seats
        self.events: list[Event] = []

    def observe(self, event: Event) -> None:
        self.events.append(event)
