"""`tactic lookup`: the charts."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from tactic.cli import options
from tactic.cli.output import print_json, print_table
from tactic.core.errors import BadInput, unknown
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken, titled

app = typer.Typer(help="Look up a chart.", no_args_is_help=True, rich_markup_mode=None)

Named = Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="All if not given.")]
Spirit = Annotated[bool, typer.Option("--spirit-strength", help="With that power.")]
Rating = Annotated[
    int | None, typer.Option(min=1, max=199, metavar="N", help="With the form's bonus.")
]
_WEAPON_COLUMNS = ("difficulty", "damage", "type", "reach", "range", "rate", "clip", "conceal")


def _row_named(rules: Rules, table: str, what: str, name: str) -> str:
    if as_key(name) not in rules.rows(table):
        raise unknown(what, name, map(spoken, rules.rows(table)))
    return as_key(name)


@app.command()
def leap(
    strength: Rating = None,
    form: Annotated[str, typer.Option(metavar="F", help="Adds its feet.")] = "homid",
    spirit: Spirit = False,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """How high and far a Strength leaps, in feet, and the chart's difficulty in Traits."""
    from tactic.rules.shared.leap_chart import doubled, leap_limit

    rules = _having(options.rules_from(settings, files, ruleset)[1], "leap")
    form = _row_named(rules, "forms", "form", form)
    rows = []
    for number in [strength] if strength else range(1, 13):
        limit = leap_limit(rules, number, form)
        row = {"strength": number, **asdict(limit)}
        if spirit:
            row |= {f"double_{key}": value for key, value in asdict(doubled(rules, limit)).items()}
        rows.append(row)
    _show(rows, one=bool(strength), as_json=as_json)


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


def _having(rules: Rules, table: str) -> Rules:
    if not rules.rows(table):
        raise BadInput(f"This ruleset has no {table} chart.")
    return rules


def _show(rows: list[dict[str, Any]], *, one: bool, as_json: bool) -> None:
    if as_json:
        print_json(rows[0] if one else rows)
    else:
        print_table([titled(key) for key in rows[0]], (list(row.values()) for row in rows))


@app.command()
def feat(
    strength: Rating = None,
    spirit: Spirit = False,
    thor: Annotated[bool, typer.Option("--might-of-thor", help="With that Gift.")] = False,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """What a Strength can lift or break."""
    from tactic.rules.shared.feats import feat_traits, pounds

    rules = _having(options.rules_from(settings, files, ruleset)[1], "feats")
    examples, rows = rules.words("feats.examples"), []
    for number in [strength] if strength else range(1, len(examples) + 1):
        traits = feat_traits(rules, number, ["spirit_strength"] * spirit + ["might_of_thor"] * thor)
        example = examples[min(traits, len(examples)) - 1]
        row = {"strength": number, "traits": traits, "pounds": pounds(rules, traits)}
        rows.append({**row, "example": "more than " * (traits > len(examples)) + example})
    _show(rows, one=bool(strength), as_json=as_json)


@app.command()
def breath(
    stamina: Rating = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """How long a Garou, and a mortal, can stay under water."""
    from tactic.rules.shared.breath import cycles, seconds

    rules = _having(options.rules_from(settings, files, ruleset)[1], "breath")
    rows = [
        {
            "stamina": number,
            "seconds": seconds(rules, number),
            "cycles": cycles(rules, number, garou=True),
            "mortal_cycles": cycles(rules, number, garou=False),
        }
        for number in ([stamina] if stamina else range(1, 13))
    ]
    _show(rows, one=bool(stamina), as_json=as_json)


@app.command("manoeuvre", hidden=True)
@app.command()
def maneuver(
    words: Named = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """A maneuver's or a card's numbers, effect and requirements."""
    from tactic.rules.shared.maneuvers import EFFECTS

    _, rules = options.rules_from(settings, files, ruleset)
    rows = _chart(rules, "maneuvers" if rules.rows("maneuvers") else "cards", "maneuver", words)
    for row in rows:
        row["does"] = EFFECTS.get(row.pop("effect", ""), "damage" * ("technique" not in row))
        row["experience"] = row.pop("learned", 0)
    if as_json:
        print_json(rows[0] if words else rows)
        return
    shown = ("difficulty", "does")
    print_table(
        ("Maneuver", "Diff", "Does", "Notes"),
        ((row["name"], *map(row.get, shown), _remarks(row, shown)) for row in rows),
    )
