"""The checks of `ono doctor`. Each module's `examine` yields what it finds."""
