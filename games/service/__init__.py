"""Runs tables: loads one, applies a change, saves it, and only then tells everyone."""
