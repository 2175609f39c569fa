"""A table that several people share: seats, talk, the timer, and undo by consent."""
