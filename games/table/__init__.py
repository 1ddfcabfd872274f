"""A table: seats, host, match and deadlines. Pure, like the engine: the clock is passed in.

These functions change the table that they are given, and refuse before they change anything.
"""
