"""Files that only their owner may read: the host key, the invitations and the server's log."""

from pathlib import Path

from tactic.files import folders
from tactic.files.writing import replace_file


def hosting_folder() -> Path:
    folder = folders.home() / "hosting"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_private(path: Path, content: bytes) -> None:
    """Write a file that others can never read, even for a moment. Raises OSError."""
    replace_file(path, content, mode=0o600)
