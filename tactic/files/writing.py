"""Replacing one of the user's files."""

import os
import shutil
from pathlib import Path

from tactic.core.errors import BadInput


def write_whole(path: Path, content: bytes) -> None:
    """The old file stays until the new one is complete. Links and permissions are kept."""
    try:
        real = path.resolve()
        draft = real.with_name(f".{real.name[:100]}.{os.getpid()}.new")
        if real.exists() and not (real.is_file() and os.access(real, os.W_OK)):
            raise BadInput(f"{path}: It cannot be written: it is read-only, or not a file.")
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: It cannot be written: {error.strerror}.") from None
