"""The pages and HTTP calls that get people to a table."""
