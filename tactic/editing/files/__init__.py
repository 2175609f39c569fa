"""What every editor needs of a file: undo, drafts, and rewriting it as it was laid out."""
