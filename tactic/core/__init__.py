"""The board and the engine. Nothing here knows any one game."""
