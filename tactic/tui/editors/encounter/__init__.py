"""The encounter editor."""
