"""A fight as lines of text, for screen readers and poor links. Every word is heard, so few."""
