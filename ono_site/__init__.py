"""The site: settings, routing and the `ono` command, which wire the other packages together."""
