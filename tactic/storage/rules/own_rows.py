"""New rows for the rules' tables: weapons, armour, powers, maneuvers, whatever a ruleset has.

Those in the user's rules folder are in every new fight. A save keeps its own copy of them.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from tactic.core.engine.ruleset import Ruleset
from tactic.core.errors import suggest
from tactic.core.rulebook import NAMED_ALIKE, Rules, Value, names_in
from tactic.core.words import clean, spoken
from tactic.rules import RULESETS
from tactic.storage import folders
from tactic.storage.models import LONGEST_NAME
from tactic.storage.problems import MOST_PROBLEMS, Problems
from tactic.storage.rules.bundled_rules import bundled_rules
from tactic.storage.rules.catalogue import Catalogue, catalogue, split_key
from tactic.storage.rules.changes import Change, read_house_rules
from tactic.storage.text import LARGEST_TEXT

# Sheets and commands give these words a meaning of their own.
_RESERVED = ("", "none", "held", "object")
_ONE = {"everyone": "table-wide rule", "injuries": "injury"}


@dataclass
class OwnRows:
    """`rules` are by ruleset, and `faults` by ruleset and then by the row's name.

    `files` has each sound row, as `table.row`. `problems` are those of files and rows that no
    ruleset can use; they stop only a fight that needs them. The `unread` ones are of whole files.
    """

    rules: dict[str, Rules] = field(default_factory=dict)
    faults: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def rows_in(table: str) -> str:
    """Say what a table holds, in the plural."""
    return "table-wide rules" if table == "everyone" else table


def by_row(changes: Iterable[Change]) -> dict[str, list[Change]]:
    rows: dict[str, list[Change]] = {}
    for change in changes:
        rows.setdefault(".".join(split_key(change.key)[:2]), []).append(change)
    return rows


def shortcomings(book: Catalogue, name: str, changes: Sequence[Change]) -> list[str]:
    """List what is wrong with a new row as a whole, whatever its values are."""
    table, _, row = name.partition(".")
    place = f"{changes[0].place}: {clean(name)[:100]}"
    if len(row) > LONGEST_NAME:
        return [f"{place}: The name is over the limit of {LONGEST_NAME} characters."]
    rivals = [t for t in NAMED_ALIKE if t != table and t in book.tables and table in NAMED_ALIKE]
    if row in _RESERVED or row != clean(row) or any(row in book.tables[t] for t in rivals):
        return [f"{place}: This name means something else. Choose another."]
    if table in ("traits", "pools") and not (row.isascii() and row.isidentifier()):
        return [f"{place}: Formulas use this name, so it can have only letters, digits and _."]
    given = {split_key(change.key)[2]: change.value for change in changes}
    lacking = [f'"{column}"' for column in book.needed(table, given) if column not in given]
    if lacking and table == "forms":
        lacking = ['"like"', f"or else {', '.join(lacking)}"]
    if not lacking:
        return []
    article = "an" if lacking[0][1] in "aeiou" else "a"
    needs = (
        f"A new {_ONE.get(table, table.removesuffix('s'))} needs {article} {', '.join(lacking)}."
    )
    return [f"{place}: {needs}{misspelling(book, changes[0].key)}"]


def misspelling(book: Catalogue, key: str) -> str:
    """Return a "Did you mean" hint if the key's row is nearly a bundled one, or else ""."""
    table, row, column = split_key(key)
    # A new maneuver needs no key, so one that is like the library's might be a user's own.
    known = book.tables[table] if table == "maneuvers" else book.defaults.names(table)
    near = get_close_matches(row, [name for name in known if name != row], n=1, cutoff=0.8)
    meant = ".".join(filter(None, (table, *near, column)))
    return f' Did you mean "{meant}"?' if near else ""


def own_rows() -> OwnRows:
    return _read(tuple((path, _content(path)) for path in folders.own_files("rules")))


def _content(path: Path) -> int:
    try:
        with path.open("rb") as file:
            return hash(file.read(LARGEST_TEXT + 1))
    except OSError:
        return 0


# Fights that share one Rules share all that has been worked out from it.
@lru_cache(maxsize=4)
def _read(files: tuple[tuple[Path, int], ...]) -> OwnRows:
    own, problems, unread = OwnRows(), Problems(), Problems()
    rows: dict[str, list[Change]] = {}
    for path, _ in files:
        with unread.under():
            for name, changes in by_row(read_house_rules(path)).items():
                if why_not := _misplaced(name, changes, rows):
                    problems.append(f"{path}: {clean(name).rstrip('.')}: {why_not}")
                else:
                    rows[name] = changes
                if problems.full:
                    break
    for game in RULESETS.values() if rows else ():
        own.rules[game.name], own.faults[game.name] = _fitted(game, rows)
    for name, changes in rows.items():
        table, _, row = name.partition(".")
        if any(
            row in own.rules[game].rows(table) and name not in own.faults[game]
            for game in own.rules
        ):
            own.files[name] = Path(changes[0].place)
        else:
            faults = [each[name] for each in own.faults.values() if name in each]
            closest: list[str] = min(faults, key=len, default=[])
            problems += closest
    own.problems, own.unread = [*unread, *problems], unread
    return own


def _books() -> list[Catalogue]:
    return [catalogue(game) for game in RULESETS.values()]


def _misplaced(name: str, changes: Sequence[Change], earlier: Mapping[str, list[Change]]) -> str:
    table, _, row = name.partition(".")
    books = [book for book in _books() if table in book.tables]
    elsewhere = "Put other house rules in an encounter, or in a file for --rules."
    if not books:
        tables = dict.fromkeys(table for book in _books() for table in book.tables)
        return f"This folder only adds to tables.{suggest(table, tables)} {elsewhere}"
    if not all(books[0].is_row(table, split_key(change.key)[2]) for change in changes):
        return f"Put the keys under a name, as in [{table}.my_own]."
    if all(row in book.tables[table] for book in books):
        return f"That is bundled. Give yours another name. {elsewhere}"
    if name in earlier:
        return f"It is also in {earlier[name][0].place}. Keep one, or rename one."
    return ""


def _fitted(game: Ruleset, rows: Mapping[str, list[Change]]) -> tuple[Rules, dict[str, list[str]]]:
    """Return the game's rules with each row that suits it added, and the faults of the others."""
    book = catalogue(game)
    added = book.rows_added_by(changes[0].key for changes in rows.values())
    sound: dict[str, dict[str, Value]] = {}
    faults: dict[str, list[str]] = {}
    for name in (name for name in rows if name in added):
        if len(faults) > MOST_PROBLEMS:
            break
        values, problems = _values(game, name, rows[name], added)
        if problems:
            faults[name] = problems
        else:
            sound[name] = values
    # Taking out a row may leave another that builds on it.
    while True:
        values = {key: value for row in sound.values() for key, value in row.items()}
        rules = (
            book.defaults.holding({**book.defaults.values, **values}) if sound else book.defaults
        )
        rules = rules.having(names_in(values))
        found = game.problems(rules) if sound else ()
        blamed = {n: [p for p in found if p.startswith((f"{n}.", f"{n}:"))] for n in sound}
        if not any(blamed.values()):
            return rules, faults
        for name in (name for name, problems in blamed.items() if problems):
            faults[name] = [f"{rows[name][0].place}: {problem}" for problem in blamed[name]]
            del sound[name]


def _values(
    game: Ruleset, name: str, changes: Sequence[Change], added: Collection[str]
) -> tuple[dict[str, Value], Problems]:
    book, table = catalogue(game), name.partition(".")[0]
    kin = [other.columns(table) for other in _books() if _alike(book, other, table)]
    values, problems = {}, Problems(shortcomings(book, name, changes))
    for change in changes[:MOST_PROBLEMS]:
        column = split_key(change.key)[2].partition(".")[0]
        if column in book.columns(table) or not any(column in columns for columns in kin):
            with problems.under(f"{change.place}: {clean(change.key)}"):
                values[change.key] = book.checked(change.key, change.value, added)
    if not (values or problems):
        problems.append(f"{changes[0].place}: {name}: {game.name} uses none of its keys.")
    return values, problems


def _alike(book: Catalogue, other: Catalogue, table: str) -> bool:
    """Say whether two games have most of a table's rows in common.

    If so, one row of the user's can serve both, with each game taking its own keys.
    """
    ours, theirs = set(book.tables[table]), set(other.tables.get(table, ()))
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def usual_rules(game: Ruleset) -> Rules:
    """Return a ruleset's bundled rules, with the user's own rows added."""
    return own_rows().rules.get(game.name) or bundled_rules(game)


def faults_of(game: Ruleset, row: str) -> list[str]:
    """Explain why a row that a sheet names is not in the rules, if it may be one of the user's."""
    own = own_rows()
    faults = own.faults.get(game.name, {})
    named = (found for name, found in faults.items() if name.partition(".")[2] == row)
    return next(named, own.unread)


def listing(own: OwnRows) -> dict[str, dict[str, str]]:
    """Describe each of the user's rows, by table, with the games that take it and its file."""
    tables: dict[str, dict[str, str]] = {}
    for name, path in own.files.items():
        table, _, row = name.partition(".")
        games = [game for game, rules in own.rules.items() if row in rules.rows(table)]
        tables.setdefault(table, {})[spoken(row)] = f"For {', '.join(games)}. ({path})"
    return tables
