"""What can cut a study short, other than a fault in the user's own files and bots."""


class StudyFailed(Exception):
    """A worker, the cluster or a fight has failed. The message names the cause in a sentence."""


def described(error: BaseException) -> str:
    """Give an error's type and the first line of its message, with no full stop."""
    words = str(error).strip().partition("\n")[0].rstrip(".")
    return f"{type(error).__name__}: {words}" if words else type(error).__name__
