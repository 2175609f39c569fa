"""Maps and characters from other programs. `formats` reads a file, and `writing` keeps it."""
