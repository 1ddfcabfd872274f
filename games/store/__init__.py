"""Where tables are kept: one small interface, with SQLite and Redis behind it."""
