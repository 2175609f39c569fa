"""tactic: a virtual tabletop in the terminal for World of Darkness fights.

The names in `__all__` are the whole public API. Every module inside the package is private.
"""

from typing import TYPE_CHECKING

from tactic.core.errors import BadInput, Refused

if TYPE_CHECKING:
    from tactic.api import Fight, distance, load, simulate

__all__ = ["BadInput", "Fight", "Refused", "distance", "load", "simulate"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the command line starts without the file readers.
    if name in __all__:
        from tactic import api

        return getattr(api, name)
    raise AttributeError(f"module 'tactic' has no attribute {name!r}")
