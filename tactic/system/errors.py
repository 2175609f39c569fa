"""Putting the operating system's errors into words."""


def reason(error: OSError) -> str:
    """Say why it failed, with no full stop. Libraries raise many that have no `strerror`."""
    words = error.strerror or " ".join(str(each) for each in error.args if each is not None)
    return words.rstrip(". ") or type(error).__name__
