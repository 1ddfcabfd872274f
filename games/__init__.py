"""The game: its rules, its computer players, and the tables at which it is played."""
