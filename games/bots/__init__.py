"""Computer players: a seat's view and the public history in, an action out."""
