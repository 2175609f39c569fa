"""Writing commands that the user can paste into their own shell."""

import re
import shlex
import shutil
import sys
from pathlib import Path


def quoted(word: str) -> str:
    """Quote one argument for sh or, on Windows, for both PowerShell and cmd."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return _quoted_for_windows(word)


def _quoted_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    if re.search('[$`"\u201c-\u201e]', word):
        # No quoting of these suits both shells, and PowerShell is the usual one.
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


def tactic_command(*arguments: str) -> str:
    """Return the line that runs tactic with these arguments, the way that it was started."""
    program, started = "tactic", Path(sys.argv[0])
    # The README's first command leaves tactic in a virtual environment that is not on the path.
    if started.stem == program and not shutil.which(program):
        program = str(started)
    line = " ".join(map(quoted, [program, *arguments]))
    # PowerShell takes a line that starts with a quote for a string, unless it is told to call it.
    return f"& {line}" if sys.platform == "win32" and line[0] in "'\"" else line
