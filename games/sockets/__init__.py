"""The sockets of a table: the guards that all share, and the consumer that plays."""
