"""A sheet while it is edited."""
