"""Trains the hard player on the real engine: `python -m training`."""

# It limits numpy's threads, so it must load first.
import games.bots.hard  # noqa: F401
