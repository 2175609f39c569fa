"""The keys that set a scene, as a form: its light, its bystanders, and what follows it."""

from functools import cached_property
from typing import Any

from tactic.core.words import as_key
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files.fields import Field, Holds
from tactic.editing.files.keyed import value_of
from tactic.editing.files.shelves import shelved
from tactic.storage.encounters.encounters import LIGHTS


class SceneSetting:
    def __init__(self, document: EncounterDocument) -> None:
        self.document = document

    @cached_property
    def _scenes(self) -> list[str]:
        """List the encounters that `scene` finds by name from this one."""
        document = self.document
        found = (each.path for each in shelved(("encounter",), document.folder))
        stems = (path.stem for path in found if document.refer_to("encounter", path) == path.stem)
        return list(dict.fromkeys(stems))

    def fields(self) -> list[Field]:
        cast = self.document.cast
        sides = [side for side in cast.sides if side not in cast.prepared.state.scene.players]
        rows: list[tuple[str, str, Holds, str, list[str]]] = [
            ("light", "Light", "word", "The light wherever nothing shines.", list(LIGHTS)),
            ("peace", "Opens in peace", "flag", "No rounds until the Storyteller's fight.", []),
            ("neutral", "Neutral sides", "list", "Nobody has to beat them.", sides),
            ("next", "Next scene", "word", "Where the Storyteller's scene goes.", self._scenes),
        ]
        return [
            Field(key, label, holds, value or usual, value is not None, about, "Setting", choices)
            for key, label, holds, about, choices in rows
            for value in (value_of(self.document.table, key),)
            for usual in (LIGHTS[0] if key == "light" else None,)
        ]

    def put(self, key: str, value: Any) -> None:
        if key == "next" and value:
            # The list shows names with spaces, and the file has them as they are spelt.
            value = next((each for each in self._scenes if as_key(each) == as_key(value)), value)
        self.document.put(key, None if (key, value) == ("light", LIGHTS[0]) else value)
