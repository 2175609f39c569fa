"""The lab's screens: the sandbox, and a study of what was changed in it."""
