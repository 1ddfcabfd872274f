"""The two ways in which input fails: it cannot be read, or the rules forbid it."""


def gettext_noop(message: str) -> str:
    """Marks a message for translation, which happens where the reader's language is known."""
    return message


class Refused(Exception):
    """Something was turned down and nothing changed. `code` is for programs, the message for people."""

    def __init__(self, code: str, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.code = code
        self.message = message
        self.values = values


class Unreadable(Refused):
    """The input is not in the notation, or not of the expected shape."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__("malformed", message, **values)
