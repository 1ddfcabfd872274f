"""The subcommands of `ono`."""
