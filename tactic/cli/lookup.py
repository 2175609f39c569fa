"""`tactic lookup`: the charts."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from tactic.cli import options
from tactic.cli.output import print_json, print_table
from tactic.core.errors import BadInput, unknown
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Ruleset
from tactic.core.words import as_key, spoken, titled

app = typer.Typer(help="Look up a chart.", no_args_is_help=True, rich_markup_mode=None)

Named = Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="All if not given.")]
Spirit = Annotated[bool, typer.Option("--spirit-strength", help="With that power.")]
Rating = Annotated[
    int | None, typer.Option(min=1, max=199, metavar="N", help="With the form's bonus.")
]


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


def _chart(
    chosen: tuple[Ruleset, Rules], what: str, words: list[str] | None, as_json: bool
) -> None:
    (game, rules), table = chosen, what + "s" * (what != "armor")
    keys = [_row_named(rules, table, what, " ".join(words))] if words else rules.rows(table)
    rows = {spoken(key): game.chart_row(rules, table, key) for key in keys}
    if as_json:
        found = [{"name": name, **row.keys} for name, row in rows.items()]
        print_json(found[0] if words else found)
        return
    titles = list(dict.fromkeys(title for row in rows.values() for title in row.columns))
    print_table(
        (what.title(), *titles), ((n, *map(r.columns.get, titles)) for n, r in rows.items())
    )


@app.command()
def weapon(
    words: Named = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """A weapon's numbers, and its reach or range."""
    _chart(options.rules_from(settings, files, ruleset), "weapon", words, as_json)


@app.command("armour", hidden=True)
@app.command()
def armor(
    words: Named = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
) -> None:
    """What an armour stops, and how it hinders."""
    _chart(options.rules_from(settings, files, ruleset), "armor", words, as_json)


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
    _chart(options.rules_from(settings, files, ruleset), "maneuver", words, as_json)
