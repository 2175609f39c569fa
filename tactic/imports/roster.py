"""A CSV roster, with a fighter to a row, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from tactic.core.errors import BadInput, suggest
from tactic.core.ruleset import Ruleset
from tactic.core.words import as_key, clean, spoken
from tactic.files.glossary import games_that_read, key_types
from tactic.files.roster import MOST_FIGHTERS
from tactic.files.rows import usual_rules
from tactic.files.sheets import sheet_model
from tactic.imports.characters import Character, each, whole
from tactic.imports.names import exactly
from tactic.imports.result import Imported, Product, Report, listing
from tactic.imports.source import meanings

# How far down the header is looked for, in rows that have something in them.
_HEADER_WITHIN = 30
# Put after the text. It ends up inside a cell if a quote is never closed.
_END = "\ue000"
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null")
_LEARNED = ("powers", "maneuvers", "specialties")
_FLAGS = {"x": True, "\u2713": True, "\u2714": True}
_FOOTER = re.compile(r"#|(sub|grand )?totals?\W*$|(sum|average|mean)\W*$|(notes?|source)\s*:", re.I)
_DOTS = re.compile("([\u25cf\u2022]*)[\u25cb\u25e6]*")


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]


def read_roster(text: str, folder: Path) -> Imported:
    delimiter, header = _header(text)
    columns, report = _columns(header), Report()
    unknown = {place: cell for place, cell in enumerate(header.cells) if place not in columns}
    fighters: list[_Row] = []
    for row in _rows(text, delimiter, strict=True):
        if row.line <= header.line:
            if row.line < header.line:
                report.left_out.append(f"line {row.line}, above the header: {listing(_said(row))}")
        elif _is_aside(row, columns):
            report.left_out.append(f"line {row.line}, which is no fighter: {listing(_said(row))}")
        elif row.cells != header.cells:
            fighters.append(row)
        if len(fighters) > MOST_FIGHTERS:
            break
    if not fighters:
        raise BadInput(f"There are no fighters under the header on line {header.line}.")
    for place, heading in unknown.items():
        if heading or any(row.cells[place : place + 1] not in ([], [""]) for row in fighters):
            hint = suggest(heading[:80], map(spoken, sheet_model().model_fields))
            report.left_out.append(f'column {place + 1}, "{heading[:80]}".{hint}')
    lines: dict[str, int] = {}

    def read(row: _Row) -> Product:
        if any(row.cells[len(header.cells) :]):
            raise BadInput(
                "The row has more cells than the header. Put quotes round a cell that holds "
                f"{delimiter!r}, or add a heading."
            )
        product = _fighter(row, columns).finished(folder)
        if (first := lines.setdefault(product.name.casefold(), row.line)) != row.line:
            raise BadInput(f'name: Line {first} has a "{product.name}" too. Rename one.')
        return product

    products = each([(f"line {row.line}", row) for row in fighters], read)
    return Imported("CSV roster", products, is_list=True, report=report)


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[_Row]:
    """Those with something in them. Unless `strict`, they just stop at damage."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END] and strict:
                    raise BadInput(f'line {line}: A quote (") is never closed. Close or remove it.')
            elif any(tidy := list(map(_tidy, cells))):
                yield _Row(line, tidy)
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise BadInput(f"line {line}: This is not valid CSV ({error}).") from None


def _tidy(cell: str) -> str:
    """Its lines are kept apart, since they may be a list."""
    return "\n".join(map(clean, cell.split("\n"))).strip()


def _said(row: _Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _key(heading: str) -> str | None:
    word = as_key(re.sub(r"\(.*\)|[.:*#;]", " ", heading[:80]))
    return exactly(word, sheet_model().model_fields) or meanings("columns").get(word)


def _header(text: str) -> tuple[str, _Row]:
    """The delimiter and the row that give the most known headings, `name` among them."""
    found = [
        (len(keys - {None}), -row.line, delimiter, row)
        for delimiter in ",;\t|"
        for row in islice(_rows(text[:1_000_000], delimiter), _HEADER_WITHIN)
        if "name" in (keys := set(map(_key, row.cells)))
    ]
    if not found:
        raise BadInput(
            'No row has a "name" heading. A roster needs a header, such as '
            '"name,kind,strength,brawl,weapons", and under it a fighter to a row.'
        )
    return max(found, key=lambda candidate: candidate[:2])[2:]


def _columns(header: _Row) -> dict[int, str]:
    """Our own name for a key wins over a likeness to it: `Kind` over `Type`."""
    keys = {place: key for place, cell in enumerate(header.cells) if (key := _key(cell))}
    own = {place for place, key in keys.items() if exactly(header.cells[place], [key])}
    claimed = {keys[place] for place in own}
    keys = {place: key for place, key in keys.items() if place in own or key not in claimed}
    firsts: dict[str, int] = {}
    for place, key in keys.items():
        if (first := firsts.setdefault(key, place)) != place:
            both = f"Columns {first + 1} and {place + 1} are both {spoken(key)}"
            raise BadInput(f"line {header.line}: {both}. Remove or rename one.")
    return keys


def _is_aside(row: _Row, columns: dict[int, str]) -> bool:
    """A total, a comment, a sentence or a ruled line, and not a fighter."""
    first, *others = _said(row)
    names = [cell for place, cell in enumerate(row.cells) if columns.get(place) == "name" and cell]
    if _FOOTER.match(first) and (names in ([], [first]) or first.startswith("# ")):
        return not (others and re.match(r"#\w", first))
    namelike = names and len(first.split()) <= 5 and any(map(str.isalnum, first))
    return not others and len(columns) > 1 and not namelike


def _fighter(row: _Row, columns: dict[int, str]) -> Character:
    cells = {key: row.cells[place] for place, key in columns.items() if place < len(row.cells)}
    if not (name := cells.pop("name", "")):
        raise BadInput("name: The cell is empty. Give the fighter a name.")
    cells = {key: cell for key, cell in cells.items() if cell.casefold() not in _BLANKS}
    character = Character(name, max(games_that_read(cells), key=lambda game: _known(game, cells)))
    problems: list[str] = []
    for key, cell in cells.items():
        try:
            _take(character, key, cell)
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return character


def _known(game: Ruleset, cells: dict[str, str]) -> int:
    """How many of a row's names a game has. The row is read for the first that has most."""
    rules = usual_rules(game)
    choices = {key: game.choices_for(rules, key) for key in ("weapons", "armor", *_LEARNED)}
    words = ((word, key) for key in choices for word in _listed(cells.get(key, "")))
    return sum(exactly(word, choices[key]) is not None for word, key in words)


def _listed(cell: str) -> list[str]:
    """Its entries. A comma in brackets parts nothing."""
    return [word for part in re.split(r"[,;|\n](?![^(]{0,80}\))", cell) if (word := part.strip())]


def _take(character: Character, key: str, cell: str) -> None:
    words = _listed(cell)
    value: Any = cell
    if key == "weapons":
        for word in words:
            character.add_weapon(word)
    elif key in _LEARNED:
        for word in words:
            character.add(key, word, key)
    elif key == "armor":
        character.wear(cell)
    else:
        if key == "kind":
            value = meanings("kinds").get(as_key(cell), cell)
        elif key == "at" and words[1:]:
            value = words
        elif key_types()[key] == "boolean":
            value = _FLAGS.get(cell.casefold(), cell)
        elif key_types()[key] == "integer":
            value = _number(cell, key)
        character.keys[key] = value


def _number(cell: str, key: str) -> int:
    """Also `3,00`, the text `'3`, the formula `="3"`, and dots as on a paper sheet."""
    if dots := _DOTS.fullmatch(cell.replace(" ", "")):
        return len(dots[1])
    # Not 1.000, which is one in some countries and a thousand in others.
    match = re.fullmatch(r"['=]?\"?\+?(\d+)(?:[.,]0{1,2})?(?:E\+00)?\"?", cell)
    if not match:
        raise BadInput(f'{key}: "{cell[:40]}" should be a whole number, such as 3.')
    return whole(match[1], key)
