"""A player's way from a question to a command: menus, dialogs and tools, with no widgets."""
