"""A study as CSV: a row for each variant, or a row for each fight."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from tactic.lab.findings import BYSTANDERS, MEASURES
from tactic.lab.playing.bot_fight import BY_SIDE, HEAD, seed_of
from tactic.lab.reports.tables import bots_of, contenders, deeds, house_rules, way_of_winning
from tactic.lab.sentences import CONTACT, Json, plans_in_words
from tactic.lab.study import Study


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
        yield f"won_by {way_of_winning(way)}", way["fights"]
    for measure in (*MEASURES, *[BYSTANDERS] * (BYSTANDERS in variant)):
        yield from _flat(measure, variant[measure])
    for side, measures in variant["sides"].items():
        yield from _means(side, measures, [each for each in BY_SIDE if each in MEASURES])
    yield "finding", difference.get("text", "baseline")
    yield "seed", found["seed"]
    yield from ((f"bot {side}", name) for side, name in bots_of(found, variant).items())
    yield "house_rules", house_rules(found)
    # Newer columns come last, so that a spreadsheet finds the older ones where they were.
    for side, measures in variant["sides"].items():
        yield from _means(side, measures, [each for each in BY_SIDE if each not in MEASURES])
    yield from ((f"plan {side}", plan) for side, plan in plans_in_words(variant).items())
    for name, choices in variant["choices"].items():
        yield from ((f"{name}: {deed}", times) for deed, times in deeds(choices))


def _means(side: str, means: Json, measures: Sequence[str]) -> Iterator[tuple[str, object]]:
    return ((f"{each} {side}", means[each] and means[each]["value"]) for each in measures)


def variants_csv(found: Json) -> str:
    rows = [dict(_csv_row(found, variant)) for variant in found["variants"]]
    for each in found.get("worth", {}).get("ranking", ()):
        rows[each["variant"]] |= {"without": each["name"], **dict(_flat("worth", each["worth"]))}
    if balance := found.get("balance"):
        for row in rows:
            row["finding"] = "nearest to even" * (row.get(balance["key"]) == balance["value"])
    # What a fighter never did in one variant is 0 there.
    counted = {
        f"{n}: {deed}"
        for v in found["variants"]
        for n, c in v["choices"].items()
        for deed, _ in deeds(c)
    }
    titles = list(dict.fromkeys(title for row in rows for title in row))
    return _as_csv(
        titles, ([row.get(t, 0 if t in counted else None) for t in titles] for row in rows)
    )


def fights_csv(study: Study) -> str:
    keys = list(dict.fromkeys(key for variant in study.variants for key in variant.settings))
    by_side = [f"{measure} {side}" for side in study.sides for measure in BY_SIDE]
    titles = ["variant", *keys, "fight", "seed", *HEAD, *by_side]
    contacts = [n for n, title in enumerate((*HEAD, *by_side)) if title.startswith(CONTACT)]
    winners = [*study.sides, None]

    def rows() -> Iterator[list[object]]:
        for place, (variant, results) in enumerate(zip(study.variants, study.results, strict=True)):
            settings = [variant.settings.get(key) for key in keys]
            goals = [*(goal.text for goal in variant.state.scene.goals), None]
            for fight in range(len(results)):
                numbers = results.rows[fight * results.width : (fight + 1) * results.width]
                row: list[object] = [*numbers]
                row[0], row[HEAD.index("goal")] = (
                    winners[numbers[0]],
                    goals[numbers[HEAD.index("goal")]],
                )
                for column in contacts:
                    row[column] = row[column] or None
                yield [place + 1, *settings, fight + 1, seed_of(study.seed, fight + 1), *row]

    return _as_csv(titles, rows())


def _as_csv(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Format rows as CSV. Text that would be taken for a formula gets a quote mark."""

    def safe(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(safe, titles))
    writer.writerows(map(safe, row) for row in rows)
    # Without the mark, Excel misreads any name that is not ASCII.
    return ("\ufeff" if not text.getvalue().isascii() else "") + text.getvalue()
