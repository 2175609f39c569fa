"""A fight in progress: its history, its save, its bots and the command language."""
