"""What a study found, as the JSON document from which every other report is made."""

from collections import Counter

from tactic.lab import answers, behaviour, sequences, statistics
from tactic.lab.cautions import cautions
from tactic.lab.playing import bot_fight
from tactic.lab.playing.trials import Results
from tactic.lab.sentences import CONTACT, STOPPED, Json, in_words, summary
from tactic.lab.statistics import as_json
from tactic.lab.study import Study

# Variants are compared by these. The rest of a side's figures have only their means.
MEASURES = ("cycles", CONTACT, "damage", "rage_spent", "blood_spent", "leaps", "falls")
BYSTANDERS = "bystanders_down"


def findings(study: Study) -> Json:
    compared = sum(variant.baseline is not None for variant in study.variants)
    variants = [_variant(study, place, compared) for place in range(len(study.variants))]
    first = study.variants[0].state
    interrupted = study.needs_preparing or any(trial.left for trial in study.trials)
    answered, sentences = answers.answers(study, variants, interrupted=interrupted)
    warnings = cautions(study, variants)
    stopped = [f"The study stopped early. {study.stopped_by}"] if study.stopped_by else []
    differences = [] if study.worth else summary(variants, study.sides)
    return {
        "name": first.title,
        "ruleset": first.ruleset.name,
        "house_rules": study.house_rules,
        "seed": study.seed,
        "fights": max(map(len, study.results)) if study.within else study.fights,
        "interrupted": interrupted,
        "bots": study.names,
        "summary": [*stopped, *differences, *sentences, *warnings],
        "warnings": warnings,
        **answered,
        "variants": variants,
    }


def _share(study: Study, hits: int, fights: int) -> Json | None:
    if study.within:
        return as_json(sequences.share(hits, fights, study.within))
    return as_json(statistics.share(hits, fights))


def _mean(results: Results, measure: str, side: int | None = None) -> Json | None:
    values = results.series(measure, side)
    if measure == CONTACT:
        values = list(filter(None, values))
    return as_json(statistics.mean_count(values))


def _variant(study: Study, place: int, compared: int) -> Json:
    variant, results, sides = study.variants[place], study.trials[place].results, study.sides
    fights, ends = len(results), Counter(results.column(0))
    meetings = zip(results.column(0), results.series(CONTACT), strict=True)
    baseline = None if variant.baseline is None else study.trials[variant.baseline].results
    return {
        "set": variant.settings,
        **answers.plans_of(study, place),
        "fights": fights,
        "wins": {side: ends[n] for n, side in enumerate(sides)},
        "draws": ends[-1],
        "never_met": sum(winner < 0 and not contact for winner, contact in meetings),
        "win_rate": {side: _share(study, ends[n], fights) for n, side in enumerate(sides)},
        "draw_rate": _share(study, ends[-1], fights),
        **_of_the_scene(study, place),
        **{measure: _mean(results, measure) for measure in MEASURES},
        "sides": {
            side: {measure: _mean(results, measure, n) for measure in bot_fight.BY_SIDE}
            for n, side in enumerate(sides)
        },
        "baseline": variant.baseline,
        "difference": None if baseline is None else _difference(study, place, baseline, compared),
        "heat": {kind: dict(sorted(cells.items())) for kind, cells in vars(results.heat).items()},
        "choices": behaviour.choices(variant.state, results.choices),
        "distributions": behaviour.distributions(results, MEASURES, sides),
    }


def _of_the_scene(study: Study, place: int) -> Json:
    """Return how the fights were won, if there are goals, and what became of any bystanders."""
    results, scene = study.trials[place].results, study.variants[place].state.scene
    found: Json = {}
    if scene.goals:
        ends = Counter(zip(results.column(0), results.series("goal"), strict=True))
        found["won_by"] = [
            {
                "side": side,
                "goal": text,
                "fights": ends[n, goal],
                "rate": _share(study, ends[n, goal], len(results)),
            }
            for n, side in enumerate(study.sides)
            for goal, text in (
                *((goal, each.text) for goal, each in enumerate(scene.goals) if each.side == side),
                (-1, None),
            )
        ]
    if scene.neutral:
        found[BYSTANDERS] = _mean(results, BYSTANDERS)
    return found


def _difference(study: Study, place: int, baseline: Results, compared: int) -> Json:
    # The sentences draw on each side's wins and contact, in every variant that is compared.
    comparisons = compared * 2 * len(study.sides)
    results = study.trials[place].results
    ends = Counter(zip(results.column(0), baseline.column(0), strict=False))
    pairs, wins = ends.total(), {}
    for n, side in enumerate(study.sides):
        swings = results.swings(baseline, n)
        wins[side] = as_json(
            sequences.share_difference(*swings, comparisons, study.within)
            if study.within
            else statistics.share_difference(*swings, comparisons)
        )

    def change(measure: str, side: int | None = None) -> Json | None:
        both = zip(results.series(measure, side), baseline.series(measure, side), strict=False)
        gaps = [new - old for new, old in both if measure != CONTACT or (new and old)]
        # The means for all sides are in no sentence, and share an allowance of their own.
        tests = compared * len(MEASURES) if side is None else comparisons
        return as_json(statistics.mean_difference(gaps, tests))

    flip = study.first_flip(place)
    found = {
        "pairs": pairs,
        "win_rate": wins,
        **{measure: change(measure) for measure in MEASURES},
        "sides": {side: {CONTACT: change(CONTACT, n)} for n, side in enumerate(study.sides)},
        "flipped": sum(times for (new, old), times in ends.items() if new != old),
        "first_flip": flip and {"fight": flip, "seed": bot_fight.seed_of(study.seed, flip)},
    }
    unused = "; every fight went the same, so the change may never have come into play"
    text = in_words(found) + unused * results.is_like(baseline) if pairs else STOPPED
    return {"text": text, **found}
