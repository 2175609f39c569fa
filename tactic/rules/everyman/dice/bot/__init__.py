"""How the tactician plays with dice."""
