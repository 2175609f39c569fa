"""The editors: maps, encounters and sheets. Only the host's own app can open them."""
