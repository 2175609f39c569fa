"""Drawing, renaming and removing an encounter's zones."""

import re
from contextlib import suppress
from typing import Any

import tomlkit

from tactic.core.board.places import cells_named
from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean
from tactic.editing.encounter.boxes import boxes_of
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.renaming import ZONE_KEYS, following
from tactic.editing.files.keyed import table_of, value_of
from tactic.editing.files.rewriting import spelt, with_keys, without_table
from tactic.storage.encounters.scene_files import MOST_OF_EACH
from tactic.storage.models import LONGEST_NAME, listed


class Zones:
    def __init__(self, document: EncounterDocument) -> None:
        self.document = document

    @property
    def written(self) -> dict[str, Any]:
        """Return the zones as the file has them, sound or not."""
        zones = value_of(self.document.table, "zones")
        return zones if isinstance(zones, dict) else {}

    def cells(self, name: str) -> tuple[int, ...]:
        return self.document.cast.prepared.state.scene.places.get(clean(name).casefold(), ())

    def free_name(self, name: str, but: str = "") -> str:
        """Return a name for a zone, tidied. Raises BadInput if it cannot have that one."""
        if not 0 < len(name := clean(name)) <= LONGEST_NAME:
            raise BadInput(f"Give the zone a name of up to {LONGEST_NAME} characters.")
        if any(as_key(own) == as_key(name) for own in self.written if own != but):
            raise BadInput(f'There is already a zone "{name}".')
        if not but and len(self.written) >= MOST_OF_EACH:
            raise BadInput(f"There would be more zones than the limit of {MOST_OF_EACH}.")
        return name

    def box(self, start: int, end: int) -> list[int]:
        grid = self.document.cast.state.board.grid
        return cells_named(grid, f"{grid.name(start)}:{grid.name(end)}")

    def draw(self, name: str, start: int, end: int) -> None:
        """Add a box to a zone, or cut one out of it if the box starts inside."""
        cells, box = set(self.cells(name)), self.box(start, end)
        cells = cells.difference(box) if start in cells else cells.union(box)
        self._put(name, boxes_of(self.document.cast.state.board.grid, cells) or None)

    def remove(self, name: str) -> None:
        self._put(name, None)

    def _put(self, name: str, boxes: list[str] | None) -> None:
        document, key = self.document, spelt(self.document.table, "zones")
        text = document.now
        if boxes is None and list(self.written) == [name]:
            text = without_table(text, (key,))
        else:
            if not isinstance(document.table.get(key), dict):
                text = with_keys(text, (), {key: None}).rstrip("\n") + f"\n\n[{key}]\n"
            text = with_keys(text, (key,), {name: boxes})
        document.rewrite(text)

    def rename(self, old: str, name: str) -> None:
        document, new = self.document, self.free_name(name, but=old)
        text = following(document.now, document.cast.prepared, {old: new}, ZONE_KEYS)
        key = spelt(document.table, "zones")
        zones = {new if own == old else own: boxes for own, boxes in self.written.items()}
        wanted = {**table_of(text), key: zones}
        # Changed where it stands, the key keeps its place and its comment.
        for found in re.finditer(rf"""(["']?){re.escape(old)}\1(?=\s*=)""", text):
            changed = text[: found.start()] + tomlkit.key(new).as_string() + text[found.end() :]
            with suppress(ValueError):
                if table_of(changed) == wanted:
                    document.rewrite(changed)
                    return
        document.rewrite(with_keys(text, (key,), {old: None, new: listed(zones[new])}))
