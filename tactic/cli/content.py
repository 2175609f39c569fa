"""`tactic rules`, `tactic check` and `tactic list`."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tactic.cli import options
from tactic.cli.output import complain, print_json, print_table
from tactic.core.errors import BadInput, unknown
from tactic.core.words import clean, rule_key


def rules(
    first: Annotated[
        str | None, typer.Argument(metavar="[RULESET]", help="w20 if not given.")
    ] = None,
    key: Annotated[str | None, typer.Argument(metavar="[KEY]", help="A key, or its start.")] = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """List the rule keys, with their values, meanings, and which are our rulings."""
    from tactic.rules import RULESETS
    from tactic.storage.rules.catalogue import catalogue

    if first and (key or first.casefold() in RULESETS):
        ruleset, first = first, None
    game, in_force = options.rules_from(settings, files, ruleset)
    book, wanted = catalogue(game), rule_key(key or first or "").rstrip(".")
    yours = in_force.values.keys() - book.defaults.with_whole_library().values.keys()
    # The library would treble the whole list, so its rows are listed only when they are asked for.
    in_force = in_force.with_whole_library() if wanted else in_force
    keys = [name for name in in_force.values if not wanted or f"{name}.".startswith(f"{wanted}.")]
    if not keys:
        tables = {name.rsplit(".", depth)[0] for name in in_force.values for depth in (0, 1, 2)}
        choices = [*sorted(tables), *(RULESETS if first else ())]
        raise unknown("ruleset or rule" if first else f"{game.name} rule", wanted, choices)
    rows = {
        name: {
            "value": in_force.values[name],
            "meaning": book.meaning(name),
            "source": "yours" if name in yours else book.source(name),
        }
        for name in keys
    }
    if as_json:
        print_json({"ruleset": game.name, "rules": rows})
        return
    print_table(
        ("Key", "Value", "Source", "Meaning"),
        ((name, _briefly(r["value"]), r["source"], r["meaning"]) for name, r in rows.items()),
    )


def _briefly(value: object) -> str:
    """Format a rule's value for the listing, giving only a count for a list of effects.

    Effects would make the column of values as wide as a page, so --json has them in full.
    """
    if isinstance(value, tuple) and value and isinstance(value[0], dict):
        return f"{len(value)} (see --json)"
    return json.dumps(value)


def check(
    names: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files of any kind.")],
) -> None:
    """Check maps, sheets, encounters, house rules, saves and settings, and list their problems."""
    from tactic.storage import checks

    problems: list[str] = []
    for name in names:
        try:
            path = _file_named(name)
            what, warnings = (_check_settings if _is_settings(path) else checks.check)(path)
        except BadInput as error:
            problems += error.problems
        else:
            print(f"{name}: OK, {what}")
            complain(*(f"Warning: {warning}" for warning in warnings))
    if problems:
        raise BadInput(*dict.fromkeys(problems))


def _is_settings(path: Path) -> bool:
    from tactic.storage.preferences import settings_path

    return path.name.casefold() == settings_path().name


def _check_settings(path: Path) -> tuple[str, list[str]]:
    from tactic.tui.settings.remembering import recall

    recall(path)[1].refuse()
    return "settings", []


def _file_named(name: str) -> Path:
    from tactic.storage import folders
    from tactic.storage.preferences import settings_path

    for kind in folders.KINDS:
        with suppress(BadInput):
            return folders.find(kind, name)
    if name in (settings_path().name, settings_path().stem) and settings_path().exists():
        return settings_path()
    if os.path.isdir(name):  # noqa: PTH112 (Path's raises on long names)
        raise BadInput(f"{name}: This is a folder. Name the files in it.")
    nearby = map(str, Path(name).parent.glob("*.toml"))
    names = [*nearby, *(each for kind in folders.KINDS for each in folders.shelf(kind))]
    raise unknown("file, encounter, map or sheet", name, names)


def list_bundled(as_json: options.Json = False) -> None:
    """List the encounters, maps and sheets, rulesets and modules, and your own rules and saves."""
    from tactic.rules import RULESETS
    from tactic.storage import folders
    from tactic.storage.rules import own_rows
    from tactic.storage.rules.bundled_rules import module_name, modules

    own = own_rows.own_rows()
    listing = {
        **{f"{kind}s": _described(kind) for kind in folders.KINDS},
        "rulesets": {name: game.about for name, game in RULESETS.items()},
        "modules": {module_name(key): module.about for key, module in modules().items()},
    }
    yours = own_rows.listing(own)
    saves = [str(path) for path in folders.recent_saves()]
    complain(*(f"Warning: {problem}" for problem in own.problems))
    if as_json:
        names = {kind: list(names) for kind, names in (listing | yours).items()}
        print_json({**names, "saves": saves, "folder": str(folders.home())})
        return
    listing |= {f"your {own_rows.rows_in(table)}": rows for table, rows in yours.items()}
    for kind, described in listing.items():
        print_table((kind.capitalize(), ""), described.items())
        print()
    if saves:
        print("Saves, newest first", *saves, "", sep="\n")
    print(f"Your own go in maps, encounters, sheets and rules, under {folders.home()}")


def _described(kind: str) -> dict[str, str]:
    from tactic.storage import folders

    described, own = {}, folders.own_files(kind)
    for name, path in folders.shelf(kind).items():
        try:
            blurb = folders.blurb_of(path)
            line = f"{blurb.name}. {blurb.about}"
        except BadInput as error:
            complain(*(f"Warning: {problem}" for problem in error.problems))
            line = "It cannot be read."
        described[clean(name)] = line.strip() + (" (yours)" if path in own else "")
    return described
