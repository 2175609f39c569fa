"""Records that never change, and the bounded memory that lets results from them be reused.

A simulation makes millions of records. Frozen dataclasses take several times as long to make and
copy, so these are frozen only as far as mypy is concerned.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

if TYPE_CHECKING:
    from dataclasses import replace as replace

    @dataclass_transform(frozen_default=True, field_specifiers=(field,))
    def record(cls: type[T]) -> type[T]: ...

else:

    def record(cls):
        # Each method that dataclasses writes is compiled at every start, so only `__init__` is.
        # Without a docstring it would make one from the signature, which takes as long again.
        cls.__doc__ = cls.__doc__ or cls.__name__
        cls = dataclass(slots=True, eq=False, repr=False)(cls)
        compared = attrgetter("__class__", *(f.name for f in fields(cls) if f.compare))
        cls.__eq__ = lambda a, b: compared(a) == compared(b) if type(b) is cls else NotImplemented
        cls.__hash__ = lambda self: hash(compared(self))
        cls.__repr__ = _described
        cls._copy = _first_copy
        return cls

    def _first_copy(old):
        """Give a class its own way to copy, which most classes never need, and use it."""
        cls = type(old)
        # Written out for each class, as dataclasses does `__init__`: a loop is twice as slow.
        copied = {f.name: f.init or f.metadata.get("copied") for f in fields(cls)}
        copies = (f"new.{name} = {f'old.{name}' if copied[name] else None}" for name in copied)
        scope = {"make": object.__new__, "cls": cls}
        exec(f"def copy(old): {'; '.join(['new = make(cls)', *copies, 'return new'])}", scope)
        cls._copy = scope["copy"]
        return old._copy()

    def _described(self):
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    def replace(old, /, **changes):
        new = old._copy()
        for name in changes:
            setattr(new, name, changes[name])
        return new


def keep(record: object, name: str, value: T) -> T:
    """Fill one of a record's fields for things worked out from the rest. Copies start without."""
    setattr(record, name, value)
    return value


class Memo(dict[K, T]):
    """It starts afresh when full, which keeps a long simulation's memory flat."""

    def __init__(self, most: int) -> None:
        self.most = most

    def keep(self, key: K, value: T) -> T:
        if len(self) >= self.most:
            self.clear()
        self[key] = value
        return value


AnyMemo = Memo[Any, Any]
