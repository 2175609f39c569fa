"""A document that is all keys, and is kept as the text of its file."""

import tomllib
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import clean
from tactic.editing.files import shelves
from tactic.editing.files.document import Document
from tactic.editing.files.rewriting import Place, spelt, table_at, with_all
from tactic.storage.folders import find


@lru_cache(maxsize=4)
def table_of(text: str) -> dict[str, Any]:
    return tomllib.loads(text)


def value_of(table: Mapping[str, Any], key: str, missing: Any = None) -> Any:
    return table.get(spelt(table, key), missing)


def tables_under(table: dict[str, Any], name: str) -> list[tuple[Place, dict[str, Any]]]:
    """List the tables of one name, such as [[fighter]], each with its place."""
    key = spelt(table, name)
    tables = table.get(key, [])
    if isinstance(tables, dict):
        return [((key,), tables)]
    listed = enumerate(tables if isinstance(tables, list) else ())
    return [((key, number), each) for number, each in listed if isinstance(each, dict)]


class KeyedDocument(Document[str]):
    def blank(self) -> str:
        return ""

    def read(self, text: str) -> str:
        table_of(text)
        return text

    @property
    def table(self) -> dict[str, Any]:
        """Return the text parsed as a table. It is shared, so callers must not change it."""
        return table_of(self.now)

    @property
    def name(self) -> str:
        return clean(str(value_of(self.table, "name", "")))

    @abstractmethod
    def references(self, table: dict[str, Any]) -> Iterator[tuple[Place, str]]:
        """Yield the place of each table that may name another file, with the key that names it.

        The key is also that file's kind.
        """

    def rewrite(self, text: str, *, joined: bool = False) -> None:
        try:
            self.commit(self.read(text), joined=joined)
        except ValueError as error:
            raise BadInput(
                f"That change does not fit the way the file is written: {error}."
            ) from None

    def locate(self, kind: str, name: str) -> Path:
        return find(kind, name, self.folder, other_than=self.origin)

    def refer_to(self, kind: str, target: Path) -> str:
        return shelves.reference(kind, target, self.folder, self.origin)

    def text_in(self, folder: Path) -> str:
        text = self.now
        renamed: dict[Place, dict[str, str]] = {}
        for place, kind in self.references(table_of(text)):
            name = value_of(table_at(table_of(text), place), kind)
            with suppress(BadInput):
                if isinstance(name, str) and not self._holds_in(folder, kind, name):
                    new = shelves.reference(kind, self.locate(kind, name), folder, self.origin)
                    renamed.setdefault(place, {})[kind] = new
        return with_all(text, renamed)

    def _holds_in(self, folder: Path, kind: str, name: str) -> bool:
        """Say whether a name means the same file from another folder, and is fit to be kept."""
        if Path(name).is_absolute() and self.origin is None:
            return False
        target = self.locate(kind, name).resolve()
        try:
            return find(kind, name, folder, other_than=self.origin).resolve() == target
        except BadInput:
            return False
