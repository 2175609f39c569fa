"""A study's differences in words."""

from collections.abc import Mapping
from typing import Any

from tactic.core.words import count, percent
from tactic.lab.varying.variants import DISTANCE
from tactic.storage.rules.house_rules import written

Json = dict[str, Any]
CONTACT = "turns_to_contact"
NO_DIFFERENCE = "no detectable difference"
STOPPED = "stopped before there were fights to compare"
_MOST_NAMED = 3


def label(settings: Mapping[str, Any], *, but: str = "") -> str:
    return ", ".join(f"{k}={written(v)}" for k, v in settings.items() if k != but) or "as it is"


def some_of(names: list[str], most: int = _MOST_NAMED) -> str:
    more = [f"and {len(names) - most} more"] if len(names) > most else []
    return "; ".join(names[:most] + more)


def rate_in_words(rate: Json) -> str:
    low, high = (percent(rate[end]).rstrip("%") for end in ("low", "high"))
    return f"{percent(rate['value'], 1)} ({low}-{high})"


def plans_in_words(variant: Json) -> dict[str, str]:
    """Name each side's plan, or the plans that it mixes: "60% usual and 40% hoard"."""
    mixes = {
        side: " and ".join(f"{percent(share)} {plan}" for plan, share in shares.items())
        for side, shares in (variant.get("mixes") or {}).items()
    }
    return {**(variant.get("plans") or {}), **mixes}


def in_words(difference: Json) -> str:
    rates = difference["win_rate"]
    side = next((side for side, rate in rates.items() if rate["detectable"]), next(iter(rates)))
    rate = rates[side]
    span = f"{100 * rate['low']:+.1f} to {100 * rate['high']:+.1f}"
    if rate["detectable"]:
        way = "more" if rate["value"] > 0 else "less"
        text = f"{side} wins {abs(100 * rate['value']):.1f} points {way} often ({span})"
    else:
        text = f"{NO_DIFFERENCE} in wins ({side} {span} points)"
    for side, measures in difference["sides"].items():
        if (contact := measures[CONTACT]) and contact["detectable"]:
            way = "sooner" if contact["value"] < 0 else "later"
            span = f"{contact['low']:+.2f} to {contact['high']:+.2f}"
            text += f"; {side} makes contact {count(abs(contact['value']), 'turn')} {way} ({span})"
    return text


def sweeps(variants: list[Json]) -> dict[str, list[Json]]:
    """Group the variants by their change's label, in order of distance, if distance is swept."""
    found: dict[str, list[Json]] = {}
    if len({variant["set"].get(DISTANCE) for variant in variants}) > 1:
        for variant in variants:
            found.setdefault(label(variant["set"], but=DISTANCE), []).append(variant)
    return {name: sorted(row, key=lambda v: v["set"][DISTANCE]) for name, row in found.items()}


def against(variant: Json, variants: list[Json], *, but: str = "") -> str:
    """Describe a variant, and how its baseline differs from it."""
    mine, theirs = variant["set"], variants[variant["baseline"]]["set"]
    other = {key: value for key, value in theirs.items() if value != mine.get(key)}
    return f"{label(mine, but=but)}, against {label(other) if other else 'the fight as it is'}"


def summary(variants: list[Json], sides: list[str]) -> list[str]:
    swept = sweeps(variants)
    if len(swept) < 2:
        changed = (variant for variant in variants if variant["difference"])
        return [f"{against(v, variants)}: {v['difference']['text']}." for v in changed]
    lines = []
    for row in swept.values():
        compared = {v["set"][DISTANCE]: v["difference"] for v in row if v["difference"]}
        if differences := {yards: each for yards, each in compared.items() if each["pairs"]}:
            won, met = [], []
            for side in sides:
                wins = {y: d["win_rate"][side] for y, d in differences.items()}
                contact = {y: d["sides"][side][CONTACT] for y, d in differences.items()}
                won.append(_where(wins, f"{side} wins", "less", "more"))
                met.append(_where(contact, f"{side} makes contact", "sooner", "later"))
            contacts = "; ".join(filter(None, met)) or _nowhere("contact")
            text = f"{contacts}; {next(filter(None, won), _nowhere('wins'))}"
            if left := len(compared) - len(differences):
                text += f"; {count(left, 'distance')} had no fights to compare"
        else:
            text = STOPPED
        if compared:
            lines.append(f"{against(row[0], variants, but=DISTANCE)}: {text}.")
    return lines


def _where(differences: dict[int, Json | None], what: str, less: str, more: str) -> str:
    parts = []
    for words, sign in ((less, -1), (more, 1)):
        at = [y for y, d in differences.items() if d and d["detectable"] and d["value"] * sign > 0]
        if at:
            parts.append(f"{words} at {len(at)} of {len(differences)} distances ({_runs(at)})")
    return f"{what} {' and '.join(parts)}" if parts else ""


def _nowhere(what: str) -> str:
    return f"{NO_DIFFERENCE} in {what} at any distance"


def _runs(numbers: list[int]) -> str:
    starts = [n for n in sorted(numbers) if n - 1 not in numbers]
    ends = [n for n in sorted(numbers) if n + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if b > a else str(a) for a, b in zip(starts, ends, strict=True))
