"""A study's findings as rows and columns, for the terminal, the web page and CSV."""

import csv
import io
from collections.abc import Iterator

from tactic.core.words import percent
from tactic.lab.findings import BYSTANDERS, CONTACT, MEASURES, Json, label
from tactic.storage.rules.house_rules import written

TITLES = {
    "cycles": "Cycles",
    CONTACT: "Contact",
    "damage": "Damage",
    "rage_spent": "Rage",
    "blood_spent": "Blood",
    "leaps": "Leaps",
    "falls": "Falls",
    BYSTANDERS: "Bystanders down",
}
# Not every game has them, so each gets a column only if some was spent.
_POOLS = ("rage_spent", "blood_spent")
NOTES = (
    "Brackets are 95% intervals. Change is in points of wins, paired with the baseline by seed; "
    "* marks one that stands after allowing for the number of comparisons.",
    "Contact is the turn in which each side first attacks, counted by the attacker's own turns. "
    "The other means are for a whole fight, and all sides.",
)


def heading(found: Json) -> str:
    played = sorted({variant["fights"] for variant in found["variants"]})
    fights = f"{played[0]} to {played[-1]}" if len(played) > 1 else f"{played[0]}"
    each = " of each variant" if len(found["variants"]) > 1 else ""
    stopped = f", stopped short of {found['fights']}" if found["interrupted"] else ""
    bots = ", ".join(f"{name} for {side}" for side, name in found["bots"].items())
    game = f"{found['name']} ({found['ruleset']})"
    rules = f" House rules: {_house_rules(found)}." if found["house_rules"] else ""
    return f"{game}: {fights} fights{each}{stopped}. Seed {found['seed']}. Bots: {bots}.{rules}"


def contenders(found: Json) -> list[str]:
    return list(found["variants"][0]["wins"])


def _house_rules(found: Json) -> str:
    return label(found["house_rules"]) if found["house_rules"] else ""


def short_labels(found: Json) -> tuple[str, list[str]]:
    """Return the heading of a column of variants, and each variant's entry.

    The entries are just the values, if all the variants set the same keys.
    """
    settings = [variant["set"] for variant in found["variants"]]
    if not settings[0] or any(list(each) != list(settings[0]) for each in settings):
        return "Variant", list(map(label, settings))
    values = (map(written, each.values()) for each in settings)
    return ", ".join(key.removeprefix("fighter.") for key in settings[0]), list(
        map(", ".join, values)
    )


def _rate(rate: Json) -> str:
    low, high = (percent(rate[end]).rstrip("%") for end in ("low", "high"))
    return f"{percent(rate['value'], 1)} ({low}-{high})"


def _change(variant: Json, side: str) -> str:
    if not variant["difference"]:
        return "baseline"
    if not variant["difference"]["pairs"]:
        return "-"
    rate = variant["difference"]["win_rate"][side]
    return f"{100 * rate['value']:+.1f}{'*' if rate['detectable'] else ''}"


def wins_table(found: Json) -> list[list[str]]:
    (title, labels), sides = short_labels(found), contenders(found)
    compared = len(labels) > 1
    rows = [
        [title, *(f"{side} wins" for side in sides), "Draws", *(["Change"] if compared else [])]
    ]
    for name, variant in zip(labels, found["variants"], strict=True):
        shares = (*variant["win_rate"].values(), variant["draw_rate"])
        rates = (_rate(share) if variant["fights"] else "-" for share in shares)
        rows.append([name, *rates, *([_change(variant, sides[0])] if compared else [])])
    return rows


def _way_of_winning(way: Json) -> str:
    return f"{way['side']}: {way['goal'] or 'last standing'}"


def goals_table(found: Json) -> list[list[str]]:
    """Tabulate how the fights were won. There are no rows for a scene without goals."""
    title, labels = short_labels(found)
    rows = [
        [name, _way_of_winning(way), _rate(way["rate"]) if variant["fights"] else "-"]
        for name, variant in zip(labels, found["variants"], strict=True)
        for way in variant.get("won_by", ())
    ]
    rows = [[title, "Won by", "Fights"], *rows] if rows else []
    return rows if len(labels) > 1 else [row[1:] for row in rows]


def means_table(found: Json) -> list[list[str]]:
    title, labels = short_labels(found)
    spent = {m for m in _POOLS for v in found["variants"] if v[m] and v[m]["value"]}
    measures = [measure for measure in MEASURES if measure in spent or measure not in _POOLS]
    measures += [BYSTANDERS] * (BYSTANDERS in found["variants"][0])
    rows = [[title, *map(TITLES.__getitem__, measures)]]
    for name, variant in zip(labels, found["variants"], strict=True):
        rows.append([name, *(_mean(variant, measure) for measure in measures)])
    return rows


def _mean(variant: Json, measure: str) -> str:
    means = (
        [side[measure] for side in variant["sides"].values()]
        if measure == CONTACT
        else [variant[measure]]
    )
    return " / ".join(f"{mean['value']:.2f}" if mean else "-" for mean in means)


def _flat(name: str, estimate: Json | None) -> Iterator[tuple[str, object]]:
    for key, suffix in (("value", ""), ("low", " low"), ("high", " high")):
        yield name + suffix, estimate[key] if estimate else None


def _csv_row(found: Json, variant: Json) -> Iterator[tuple[str, object]]:
    difference = variant["difference"] or {}
    keys = dict.fromkeys(key for each in found["variants"] for key in each["set"])
    yield from ((key, variant["set"].get(key)) for key in keys)
    yield "fights", variant["fights"]
    for side in contenders(found):
        yield f"wins {side}", variant["wins"][side]
        yield from _flat(f"win_rate {side}", variant["win_rate"][side])
        yield from _flat(f"difference {side}", difference.get("win_rate", {}).get(side))
    yield "draws", variant["draws"]
    yield "never_met", variant["never_met"]
    yield from _flat("draw_rate", variant["draw_rate"])
    for way in variant.get("won_by", ()):
        yield f"won_by {_way_of_winning(way)}", way["fights"]
    for measure in (*MEASURES, *[BYSTANDERS] * (BYSTANDERS in variant)):
        yield from _flat(measure, variant[measure])
    for side, measures in variant["sides"].items():
        for measure, mean in measures.items():
            yield f"{measure} {side}", mean and mean["value"]
    yield "finding", difference.get("text", "baseline")
    yield "seed", found["seed"]
    yield from ((f"bot {side}", name) for side, name in found["bots"].items())
    yield "house_rules", _house_rules(found)


def as_csv(found: Json) -> str:
    """Format the findings as CSV, with a row for each variant.

    Text that would be taken for a formula gets a quote mark.
    """

    def safe(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value

    rows = [dict(_csv_row(found, variant)) for variant in found["variants"]]
    text = io.StringIO()
    csv.writer(text).writerows(map(safe, row) for row in (rows[0], *(r.values() for r in rows)))
    # Without the mark, Excel misreads any name that is not ASCII.
    return ("\ufeff" if not text.getvalue().isascii() else "") + text.getvalue()
