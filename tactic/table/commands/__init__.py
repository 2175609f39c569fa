"""The command language, and the commands that need a table."""
