"""`tactic rules`, `tactic check` and `tactic list`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tactic.cli import options
from tactic.cli.output import complain, print_json, print_table
from tactic.core.errors import BadInput, unknown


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
    from tactic.files.rulefiles import catalogue, rule_key
    from tactic.rules import RULESETS

    if first and (key or first.casefold() in RULESETS):
        ruleset, first = first, None
    game, in_force = options.rules_from(settings, files, ruleset)
    book, wanted = catalogue(*game.rule_files), rule_key(key or first or "").rstrip(".")
    keys = [name for name in in_force.values if not wanted or f"{name}.".startswith(f"{wanted}.")]
    if not keys:
        tables = {name.rsplit(".", depth)[0] for name in in_force.values for depth in (0, 1, 2)}
        choices = [*sorted(tables), *(RULESETS if first else ())]
        raise unknown("ruleset or rule" if first else f"{game.name} rule", wanted, choices)
    rows = {name: (in_force.values[name], book.about(name)) for name in keys}
    if as_json:
        described = {
            name: {"value": value, "meaning": facts["means"], "source": facts["source"]}
            for name, (value, facts) in rows.items()
        }
        print_json({"ruleset": game.name, "rules": described})
        return
    print_table(
        ("Key", "Value", "Source", "Meaning"),
        (
            (name, json.dumps(v), facts["source"], facts["means"])
            for name, (v, facts) in rows.items()
        ),
    )


def check(
    names: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files of any kind.")],
) -> None:
    """Check maps, sheets, encounters, house rules and saves, and list their problems."""
    from tactic.files import checks, folders

    problems: list[str] = []
    shelf = folders.bundled("sheet") | folders.bundled("map") | folders.bundled("encounter")
    for name in names:
        try:
            there = Path(name).exists()
            path = Path(name) if there else shelf.get(name) or folders.find("encounter", name)
            what, warnings = checks.check(path)
        except BadInput as error:
            problems += error.problems
        else:
            print(f"{name}: OK, {what}")
            complain(*(f"Warning: {warning}" for warning in warnings))
    if problems:
        raise BadInput(*problems)


def list_bundled(as_json: options.Json = False) -> None:
    """List the bundled encounters, maps and sheets, the rulesets, and your saves."""
    from tactic.files.folders import blurbs, recent_saves
    from tactic.rules import RULESETS

    shelves = {f"{kind}s": blurbs(kind) for kind in ("encounter", "map", "sheet")}
    listing = {
        **{kind: {b.key: f"{b.name}. {b.about}" for b in shelf} for kind, shelf in shelves.items()},
        "rulesets": {name: game.about for name, game in RULESETS.items()},
    }
    saves = [str(path) for path in recent_saves()]
    if as_json:
        print_json({**{kind: list(names) for kind, names in listing.items()}, "saves": saves})
        return
    for kind, names in listing.items():
        print_table((kind.capitalize(), ""), names.items())
        print()
    if saves:
        print("Saves, newest first", *saves, sep="\n")
