"""`tactic lookup`: the charts."""

from typing import Annotated, Any

import typer

from tactic.cli import options
from tactic.cli.output import print_json, print_table
from tactic.core.errors import BadInput, unknown
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken, titled

app = typer.Typer(help="Look up a chart.", no_args_is_help=True, rich_markup_mode=None)

Named = Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="All if not given.")]
_WEAPON_COLUMNS = ("difficulty", "damage", "type", "reach", "range", "rate", "clip", "conceal")


def _row_named(rules: Rules, table: str, what: str, name: str) -> str:
    if as_key(name) not in rules.rows(table):
        raise unknown(what, name, map(spoken, rules.rows(table)))
    return as_key(name)


@app.command()
def leap(
    strength: Annotated[
        int | None, typer.Option(min=1, max=199, metavar="N", help="With the form's bonus.")
    ] = None,
    form: Annotated[str, typer.Option(metavar="F", help="Adds its feet.")] = "homid",
    spirit: Annotated[bool, typer.Option("--spirit-strength", help="Also the double.")] = False,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """How high and far a Strength leaps, in feet, and the chart's difficulty in Traits."""
    from tactic.rules.shared.leap_chart import doubled, leap_limit

    game, rules = options.rules_from(settings, files, ruleset)
    if not rules.rows("leap"):
        raise BadInput(f"The {game.name} rules have no leap chart.")
    form = _row_named(rules, "forms", "form", form)
    rows = []
    for number in [strength] if strength else range(1, 13):
        limit = leap_limit(rules, number, form)
        row = {"strength": number, **vars(limit)}
        if spirit:
            row |= {f"double_{key}": value for key, value in vars(doubled(rules, limit)).items()}
        rows.append(row)
    if as_json:
        print_json(rows[0] if strength else rows)
    else:
        print_table([titled(key) for key in rows[0]], (list(row.values()) for row in rows))


def _chart(rules: Rules, table: str, what: str, words: list[str] | None) -> list[dict[str, Any]]:
    keys = [_row_named(rules, table, what, " ".join(words))] if words else rules.rows(table)
    return [
        {"name": spoken(key)}
        | {
            name.removeprefix(f"{table}.{key}."): value
            for name, value in rules.values.items()
            if name.startswith(f"{table}.{key}.")
        }
        for key in keys
    ]


def _remarks(row: dict[str, Any], shown: tuple[str, ...]) -> str:
    def remark(key: str, value: Any) -> str:
        said = " ".join(value) if isinstance(value, tuple) else value
        return spoken(key).replace(".", " ") + ("" if value is True else f" {said}")

    return ", ".join(remark(k, v) for k, v in row.items() if v and k not in ("name", *shown))


@app.command()
def weapon(
    words: Named = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """A weapon's difficulty, damage, reach or range."""
    from tactic.rules.shared.weapons import weapon_named

    _, rules = options.rules_from(settings, files, ruleset)
    rows = _chart(rules, "weapons", "weapon", words)
    for row in rows:
        row["adds_strength"] = weapon_named(rules, as_key(row["name"]), "").adds_strength
    if as_json:
        print_json(rows[0] if words else rows)
        return
    for row in rows:
        row["damage"] = f"Str{row['damage']:+d}" if row.pop("adds_strength") else row["damage"]
    shown = (*_WEAPON_COLUMNS, "kind", "no_strength")
    print_table(
        ("Weapon", "Diff", "Damage", "Type", "Reach", "Range", "Rate", "Clip", "Hide in", "Notes"),
        ((row["name"], *map(row.get, _WEAPON_COLUMNS), _remarks(row, shown)) for row in rows),
    )


@app.command("armour", hidden=True)
@app.command()
def armor(
    words: Named = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """An armour's soak dice and Dexterity penalty."""
    _, rules = options.rules_from(settings, files, ruleset)
    rows = _chart(rules, "armor", "armor", words)
    if as_json:
        print_json(rows[0] if words else rows)
        return
    shown = ("rating", "penalty")
    print_table(
        ("Armor", "Rating", "Dexterity penalty", "Notes"),
        ((row["name"], *map(row.get, shown), _remarks(row, shown)) for row in rows),
    )
