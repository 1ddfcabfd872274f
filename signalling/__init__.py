"""Voice: brings the browsers of one table together, and never carries their audio."""
