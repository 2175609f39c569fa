"""Files that only their owner may read: the host key, the invitations and the server's log."""

import os
import tempfile
from pathlib import Path

from tactic.files import folders


def hosting_folder() -> Path:
    folder = folders.home() / "hosting"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_private(path: Path, content: bytes) -> None:
    """All at once, and never readable by others, even for a moment."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    try:
        handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
