"""A table in play, with screens at it."""
