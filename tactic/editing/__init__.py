"""Maps, encounters and sheets while they are being edited. Nothing here has a widget in it."""
