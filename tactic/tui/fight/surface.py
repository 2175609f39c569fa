"""What the controls ask of a screen, so that they need to know nothing of its widgets."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from tactic.core.engine.events import Event
from tactic.table.live.seat_session import Request

T = TypeVar("T")


class Surface(Protocol):
    @property
    def is_typing(self) -> bool: ...

    @property
    def is_animating(self) -> bool: ...

    def look_at(self, cell: int) -> None: ...

    def restage(self) -> None:
        """Show another scene's map, around the cursor."""

    def start_typing(self, start: str) -> None: ...

    def caught_up(self, news: list[Event], *, summoned: bool) -> None: ...

    def think(self, thought: Callable[[], T], then: Callable[[T], None]) -> None:
        """Work out `thought` away from the screen, and hand its result to `then`."""

    def prepare(self, request: Request, then: Callable[[], object]) -> None:
        """Work out a slow request away from the screen, and call `then` when it is ready."""

    def do(self, action: str, key: str = "") -> None: ...
