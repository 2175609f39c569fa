"""An encounter being set up: its map, its rules, and who stands where."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from tactic.core.board.board import Map
from tactic.core.errors import BadInput
from tactic.core.words import as_key
from tactic.editing.encounter.boxes import with_zones_shifted
from tactic.editing.encounter.cast import (
    NO_MAP,
    Cast,
    Known,
    Member,
    cast_of,
    fighter_tables,
    why_not_stand,
)
from tactic.editing.encounter.renaming import FIGHTER_KEYS, following, renamings
from tactic.editing.files.fields import Field
from tactic.editing.files.keyed import KeyedDocument, value_of
from tactic.editing.files.rewriting import (
    Place,
    spelt,
    table_at,
    with_all,
    with_keys,
    with_table_added,
    without_table,
)
from tactic.editing.maps import Drawing, MapDocument
from tactic.storage.encounters.encounters import EncounterFile, read_encounter
from tactic.storage.encounters.roster import MOST_FIGHTERS
from tactic.storage.encounters.sheets import sheet_model
from tactic.storage.maps import map_from, read_map
from tactic.storage.models import listed, parse
from tactic.storage.text import FIGHTER_HEADER
from tactic.storage.writing import write_whole


@lru_cache(maxsize=4)
def _map_file(path: Path, changed: int, size: int) -> Map:
    return read_map(path)


def map_in(path: Path) -> Map:
    """Return the map in a file, which is read again only once the file has changed."""
    facts = path.stat()
    return _map_file(path.resolve(), facts.st_mtime_ns, facts.st_size)


class EncounterDocument(KeyedDocument):
    kind = "encounter"
    _cast: tuple[str, Cast] | None = None

    def read(self, text: str) -> str:
        """Read the text, first giving all its fighter headers one spelling.

        Headers in two spellings would make two lists of fighters.
        """
        mixed = len({found.strip("[] \t") for found in FIGHTER_HEADER.findall(text)}) > 1
        return super().read(FIGHTER_HEADER.sub("[[fighter]]", text) if mixed else text)

    def rewrite(self, text: str, *, joined: bool = False) -> None:
        """Take up a new text, in which goals and events follow any fighter whose name changes."""
        has_plans = any(value_of(self.table, key) for key in ("goal", "event"))
        old = self.cast if has_plans else None
        super().rewrite(text, joined=joined)
        if old and (names := renamings(old, self.cast)):
            super().rewrite(following(self.now, old.prepared, names, FIGHTER_KEYS), joined=True)

    def references(self, table: dict[str, Any]) -> Iterator[tuple[Place, str]]:
        yield (), "map"
        yield from ((place, "sheet") for place, _ in fighter_tables(table))

    @cached_property
    def _known(self) -> Known:
        return {}

    @property
    def cast(self) -> Cast:
        if self._cast is None or self._cast[0] is not self.now:
            self._cast = self.now, cast_of(self.table, self.folder, self._read_map, self._known)
        return self._cast[1]

    def look_again(self) -> None:
        """Forget what was read from the encounter's map and sheets, which may have changed."""
        self._cast = None
        self._known.clear()

    @property
    def has_map(self) -> bool:
        return self.cast.state.board.map is not NO_MAP

    @property
    def map_path(self) -> Path | None:
        """Return the path of the map, or None if it is written out in the encounter."""
        named = value_of(self.table, "map")
        if named is None:
            raise BadInput("It has no map yet.")
        return None if isinstance(named, dict) else self.locate("map", str(named))

    def _read_map(self) -> Map:
        if path := self.map_path:
            return map_in(path)
        return map_from(value_of(self.table, "map"), self.name)

    def rename(self, name: str) -> None:
        self.put("name", name)

    def fields(self) -> list[Field]:
        sides = self.cast.sides
        rows: list[tuple[str, str, Any, str, list[str]]] = [
            ("name", "Name", "word", "", []),
            ("about", "About", "word", "A line for the start screen.", []),
            (
                "play_as",
                "Play as",
                "word",
                "Bots play the other sides. Del: the Storyteller.",
                sides,
            ),
            ("players", "Players", "list", "The sides that get seats at a shared table.", sides),
        ]
        known = (*EncounterFile.model_fields, "fighter")
        strange = [key for key in self.table if all(spelt({key: 0}, k) != key for k in known)]
        rows += [(k, k, "word", "There is no such key. Del takes it out.", []) for k in strange]
        return [
            Field(key, label, holds, value, value is not None, about, choices=choices)
            for key, label, holds, about, choices in rows
            for value in (value_of(self.table, key),)
        ]

    def put(self, key: str, value: Any) -> None:
        if value is not None:
            value = getattr(parse(EncounterFile, {"map": "", key: value}), key)
        self.rewrite(with_keys(self.now, (), {key: value or None}))

    def set_map(self, path: Path, left: int = 0, top: int = 0) -> list[str]:
        """Change the map, moving the fighters and zones by `left` and `top`.

        Return the names of those who then had to find other ground.
        """
        map_in(path)
        text = self.now
        if isinstance(value_of(self.table, "map"), dict):
            text = without_table(text, (spelt(self.table, "map"),))
        return self.restage(with_keys(text, (), {"map": self.refer_to("map", path)}), left, top)

    def restage(self, text: str, left: int, top: int) -> list[str]:
        """Take up a text whose map is another, or has been redrawn, as one step."""
        old, before = self.cast, self.now
        self.rewrite(text)
        self.look_again()
        board, moved = self.cast.state.board, []
        wanted: list[tuple[Member, int | None, int]] = []
        for was, member in zip(old.members, self.cast.members, strict=False):
            row, column = divmod(was.cell or 0, old.state.board.grid.width)
            near = board.grid.clamp(column + left, row + top)
            exact = divmod(near, board.grid.width) == (row + top, column + left)
            wanted.append(
                (member, member.cell if was.cell is None else near if exact else None, near)
            )
        taken = {cell for _, cell, _ in wanted if cell is not None and board.walkable(cell)}
        moves: dict[Member, int] = {}
        for member, cell, near in wanted:
            if cell not in taken and (cell := self._free_cell(near, taken)) is not None:
                taken.add(cell)
                moved.append(member.name)
            if cell is not None and cell != member.cell:
                moves[member] = cell
        self.rewrite(self._moved(moves), joined=self.now != before)
        if left or top:
            shifted = with_zones_shifted(self.now, old.prepared, board.grid, left, top)
            self.rewrite(shifted, joined=self.now != before)
        return moved

    def _free_cell(self, near: int, taken: set[int]) -> int | None:
        board, radius = self.cast.state.board, 1
        while radius < 4 * max(board.grid.width, board.grid.height):
            ring = (near, *board.grid.within(near, radius))
            if free := [cell for cell in ring if board.walkable(cell) and cell not in taken]:
                return min(free, key=lambda cell: board.grid.distance(near, cell))
            radius *= 2
        return None

    def _moved(self, moves: dict[Member, int]) -> str:
        changes: dict[Place, dict[str, Any]] = {}
        for member, cell in moves.items():
            keys = changes.setdefault(member.place, {"at": list(member.spots)})
            keys["at"][member.number or 0] = name = self.cast.state.board.grid.name(cell)
            if member.number is None:
                keys["at"] = name
        return with_all(self.now, changes)

    def _check_free(self, cell: int, but: Member | None = None) -> None:
        board, other = self.cast.state.board, self.cast.at(cell)
        if other and other != but:
            raise BadInput(f"{other.name} is already at {board.grid.name(cell)}.")
        if why_not := why_not_stand(board, cell):
            raise BadInput(why_not)

    def move(self, member: Member, cell: int) -> None:
        self._check_free(cell, but=member)
        self.rewrite(self._moved({member: cell}))

    def pattern(self, member: Member) -> dict[str, Any]:
        """Return the keys with which `add` would make another fighter like this one."""
        table = table_at(self.table, member.place)
        return {key: value for key, value in table.items() if key != spelt(table, "at")}

    def add(self, keys: dict[str, Any], cell: int) -> None:
        """Add a fighter at a cell. Fighters who are alike are written as one numbered group."""
        parse(sheet_model(self.cast.state.rules), keys)
        self._check_free(cell)
        if len(self.cast.members) >= MOST_FIGHTERS:
            raise BadInput(f"There would be more fighters than the limit of {MOST_FIGHTERS}.")
        at, stem = self.cast.state.board.grid.name(cell), str(value_of(keys, "name", "Fighter"))
        alike = (m.place for m in self.cast.members if not m.number and self.pattern(m) == keys)
        for place in alike:
            group = [member for member in self.cast.members if member.place == place]
            others = {as_key(m.name) for m in self.cast.members if m.place != place}
            names = {as_key(f"{stem} {number + 1}") for number in range(len(group) + 1)}
            if not names & others:
                self.rewrite(with_keys(self.now, place, {"at": [*group[0].spots, at]}))
                return
        self.rewrite(self._with_fighter(self.now, keys, self._free_name(stem), at))

    def _with_fighter(self, text: str, keys: dict[str, Any], name: str, at: str) -> str:
        keys = {**keys, spelt(keys, "name"): name, "at": at}
        return with_table_added(text, spelt(self.table, "fighter"), keys)

    def _free_name(self, name: str) -> str:
        taken = {as_key(member.name) for member in self.cast.members}
        first, _, last = name.rpartition(" ")
        stem = first if first and last.isdecimal() else name
        if not taken & {as_key(name), as_key(f"{name} 1")}:
            return name
        numbered = (f"{stem[:75]} {number}" for number in count(2))
        return next(each for each in numbered if as_key(each) not in taken)

    def remove(self, member: Member) -> None:
        if len(member.spots) == 1:
            self.rewrite(without_table(self.now, member.place))
        else:
            cells = [cell for number, cell in enumerate(member.spots) if number != member.number]
            self.rewrite(with_keys(self.now, member.place, {"at": cells}))
        self._forget_lost_sides()

    def amend(self, member: Member, key: str, value: Any) -> None:
        """Change a key for this fighter alone.

        Their group is taken apart, and all its members keep their names.
        """
        value = getattr(parse(sheet_model(self.cast.state.rules), {key: value}), key)
        group = [each for each in self.cast.members if each.place == member.place]
        text, keys = self.now, self.pattern(member)
        if member.number is None:
            text = with_keys(text, member.place, {key: value})
        else:
            cells = member.spots
            own = {"name": group[0].name, "at": cells[0]} | (
                {key: value} if member == group[0] else {}
            )
            text = with_keys(text, member.place, own)
            for other, at in zip(group[1:], cells[1:], strict=True):
                theirs = {**keys, spelt(keys, key): value} if other == member else keys
                text = self._with_fighter(text, theirs, other.name, at)
        self.rewrite(text)
        self._forget_lost_sides()

    def delay(self, member: Member, cycle: str) -> None:
        """Have a fighter and the rest of their group arrive in a cycle, or else start there."""
        keys = parse(sheet_model(self.cast.state.rules), {"arrives": cycle or 0}).model_dump()
        self.rewrite(with_keys(self.now, member.place, {"arrives": keys["arrives"] or None}))

    def _forget_lost_sides(self) -> None:
        """Remove from `play_as`, `players` and `neutral` any side that nobody is on.

        Such a side cannot be played, and would make the file unreadable.
        """
        sides = {side.casefold() for side in self.cast.sides}
        lost: dict[str, Any] = {}
        if str(value_of(self.table, "play_as", "")).casefold() not in sides:
            lost["play_as"] = None
        for key in ("players", "neutral"):
            named = listed(value_of(self.table, key))
            named = named if isinstance(named, list) else []
            if (kept := [s for s in named if str(s).strip().casefold() in sides]) != named:
                lost[key] = kept or None
        if any(value_of(self.table, key) is not None for key in lost):
            self.rewrite(with_keys(self.now, (), lost), joined=True)

    def trial_copy(self, folder: Path) -> Path:
        """Write the encounter as it stands, saved or not, to a trial file, and return its path.

        Raises BadInput unless the real reader accepts the file.
        """
        if faults := self.cast.faults:
            raise BadInput(faults[0])
        if not self.cast.members:
            raise BadInput("Nobody is in it yet. Add a fighter.")
        # Not ending in .toml, it cannot be taken for a map or a sheet of the same name.
        path = folder / f"{self.path.stem if self.path else self.copy_path().stem}.trial"
        write_whole(path, self.text_in(folder).encode())
        try:
            read_encounter(path)
        except BadInput as error:
            raise BadInput(*(p.removeprefix(f"{path}: ") for p in error.problems)) from None
        return path


class InnerMap(MapDocument):
    """A map that is written out in an encounter. Saving it saves the encounter."""

    def __init__(self, encounter: EncounterDocument) -> None:
        self.encounter, self.place = encounter, (spelt(encounter.table, "map"),)
        self._handed = Drawing(NO_MAP)
        super().__init__()
        self.path = encounter.path

    def blank(self) -> str:
        return self.encounter.now

    def copy_path(self) -> Path:
        return self.encounter.copy_path()

    def recover(self) -> bool:
        """Recover only the map from the draft, as the rest may be older than the encounter."""
        source, recovered = self._source, super().recover()
        self._source = source
        return recovered

    def save(self, path: Path | None = None, *, replacing: bool = False) -> Path:
        left, top = self.now.left - self._handed.left, self.now.top - self._handed.top
        self.encounter.restage(self.text_in(self.folder), left, top)
        self._handed, self._source = self.now, (self.encounter.now, self.now)
        self.path = self.encounter.save(path, replacing=replacing)
        self.drop_draft()
        self.saved = self.now
        return self.path
