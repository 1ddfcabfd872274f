"""The rules of ONO, and the only place where they are written. No I/O, clock or global random."""
