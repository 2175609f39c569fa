"""A study's findings as rows and columns, for the terminal and the web page."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from tactic.core.words import as_key
from tactic.lab.findings import BYSTANDERS, MEASURES
from tactic.lab.playing.offers import DECLINING
from tactic.lab.sentences import CONTACT, Json, label, plans_in_words, rate_in_words
from tactic.lab.varying.variants import BOT
from tactic.rules.common.battle_plans import USUAL_PLAN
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
_YARDS = ("yards walked", "yards leapt")
SPREAD = ("cycles", "damage")
WORTH_NOTE = (
    "Worth is the points of wins that the side loses without it, and an option is forbidden to the "
    "whole side. * marks one that stands after allowing for the number of comparisons."
)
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
    stopped = ""
    if within := found.get("within"):
        aim = f"{within['points']:g} points"
        stopped = f", stopped short of {aim}" if found["interrupted"] else f", aiming within {aim}"
    elif found["interrupted"]:
        stopped = f", stopped short of {found['fights']}"
    playing = {
        s: dict.fromkeys(bots_of(found, v)[s] for v in found["variants"]) for s in found["bots"]
    }
    bots = ", ".join(f"{' or '.join(names)} for {side}" for side, names in playing.items())
    game = f"{found['name']} ({found['ruleset']})"
    rules = f" House rules: {house_rules(found)}." if found["house_rules"] else ""
    return f"{game}: {fights} fights{each}{stopped}. Seed {found['seed']}. Bots: {bots}.{rules}"


def bots_of(found: Json, variant: Json) -> dict[str, str]:
    return {side: variant["set"].get(f"{BOT}.{side}", name) for side, name in found["bots"].items()}


def contenders(found: Json) -> list[str]:
    return list(found["variants"][0]["wins"])


def house_rules(found: Json) -> str:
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


def _change(variant: Json, side: str) -> str:
    if not variant["difference"]:
        return "baseline"
    if not variant["difference"]["pairs"]:
        return "-"
    rate = variant["difference"]["win_rate"][side]
    return f"{100 * rate['value']:+.1f}{'*' if rate['detectable'] else ''}"


def wins_table(found: Json) -> list[list[str]]:
    (title, labels), sides = short_labels(found), contenders(found)
    compared = any(variant["difference"] for variant in found["variants"])
    rows = [
        [title, *(f"{side} wins" for side in sides), "Draws", *(["Change"] if compared else [])]
    ]
    for name, variant in zip(labels, found["variants"], strict=True):
        shares = (*variant["win_rate"].values(), variant["draw_rate"])
        rates = (rate_in_words(share) if variant["fights"] else "-" for share in shares)
        rows.append([name, *rates, *([_change(variant, sides[0])] if compared else [])])
    return rows


def way_of_winning(way: Json) -> str:
    return f"{way['side']}: {way['goal'] or 'last standing'}"


def goals_table(found: Json) -> list[list[str]]:
    """Tabulate how the fights were won. There are no rows for a scene without goals."""
    title, labels = short_labels(found)
    rows = [
        [name, way_of_winning(way), rate_in_words(way["rate"]) if variant["fights"] else "-"]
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


def spread_table(found: Json) -> list[list[str]]:
    """Tabulate the middle fight of each variant, and the range that 9 fights in 10 fall in."""
    title, labels = short_labels(found)
    rows = [[title, *(f"{TITLES[measure]}: middle (9 in 10)" for measure in SPREAD)]]
    for name, variant in zip(labels, found["variants"], strict=True):
        rows.append([name, *(_spread(variant["distributions"][measure]) for measure in SPREAD)])
    return rows


def _spread(fights: dict[str, int]) -> str:
    if not fights:
        return "-"
    totals = list(accumulate(fights.values()))
    low, middle, high = (
        list(fights)[bisect_left(totals, share * totals[-1])] for share in (0.05, 0.5, 0.95)
    )
    return f"{middle} ({low}-{high})"


def plans_table(found: Json) -> list[list[str]]:
    """Tabulate the plans that were found. There are no rows if every one is the usual one."""
    (title, labels), sides = short_labels(found), contenders(found)
    plans = list(map(plans_in_words, found["variants"]))
    if all(plan == USUAL_PLAN.name for each in plans for plan in each.values()):
        return []
    rows = ([name, *(p.get(s, "-") for s in sides)] for name, p in zip(labels, plans, strict=True))
    return [[title, *(f"Plan of {side}" for side in sides)], *rows]


def balance_table(found: Json) -> list[list[str]]:
    side, balance = contenders(found)[0], found["balance"]
    rows = [[balance["key"].removeprefix("fighter."), f"{side} wins", "Fights in the search"]]
    for each in balance["tried"]:
        rate = rate_in_words(each["win_rate"][side])
        rows.append([written(each["value"]), rate, str(each["fights"])])
    return rows


def worth_table(found: Json) -> list[list[str]]:
    rows = [[f"{found['worth']['fighter']} has", "Kind", "Worth", "95% interval", "Variant"]]
    for each in found["worth"]["ranking"]:
        value, low, high, detectable = each["worth"].values()
        figures = f"{100 * value:+.1f}{'*' * detectable}", f"{100 * low:+.1f} to {100 * high:+.1f}"
        rows.append([each["name"], each["kind"], *figures, str(each["variant"] + 1)])
    return rows


def habits(variants: list[Json]) -> dict[str, list[tuple[str, float]]]:
    """List what each fighter did in an average fight of these variants, after their yards."""
    totals: dict[str, Counter[str]] = {}
    fights: Counter[str] = Counter()
    for variant in variants:
        for name, choices in variant["choices"].items():
            totals.setdefault(name, Counter()).update(dict(deeds(choices)))
            fights[name] += variant["fights"]
    return {
        name: [(deed, done[deed] / fights[name]) for deed in _in_order(done) if done[deed]]
        for name, done in totals.items()
        if done.total()
    }


def _in_order(done: Counter[str]) -> list[str]:
    return [*_YARDS, *(deed for deed, _ in done.most_common() if deed not in _YARDS)]


def deeds(choices: Json) -> Iterator[tuple[str, int]]:
    """Yield a fighter's totals by name. A verb that names a thing is counted by the thing."""
    yield from ((name, choices[as_key(name)]) for name in _YARDS)
    for verb, times in choices["verbs"].items():
        named: Counter[str] = Counter()
        for choice, chosen in choices["details"].get(verb, {}).items():
            if choice not in DECLINING:
                named[f"{verb} {choice.partition(' by ')[0]}"] += chosen
        yield from named.items()
        if verb != "end" and times > named.total():
            yield verb, times - named.total()
