"""The table protocol as types: what a socket may send, and what each one is shown."""
