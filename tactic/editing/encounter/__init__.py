"""An encounter while it is edited."""
