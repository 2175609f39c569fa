"""The sheet editor, with its powers and stat blocks."""
