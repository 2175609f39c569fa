"""The answers to a study's questions, as parts of its findings and as sentences."""

from collections.abc import Iterator

from tactic.core.words import count
from tactic.lab import statistics
from tactic.lab.playing.trials import Trial
from tactic.lab.questions import precision
from tactic.lab.questions.balancing import Balance
from tactic.lab.questions.worth import SCREENING_FIGHTS, Worth
from tactic.lab.sentences import Json, label, rate_in_words, some_of
from tactic.lab.study import Study
from tactic.rules.common.battle_plans import USUAL_PLAN
from tactic.storage.rules.house_rules import written

# A side that is this near to its fair share of the wins has an even fight.
_EVEN = 0.05
# Past this share of the wins, there is little left for anything to add.
_LOPSIDED = 0.85
_MOST_RANKED = 3


def answers(study: Study, variants: list[Json], *, interrupted: bool) -> tuple[Json, list[str]]:
    found: Json = {}
    sentences: list[str] = []
    if study.balance:
        checked = dict(zip(study.balance.finals, variants, strict=False)).get(
            study.balance.best or 0, variants[0]
        )
        found["balance"] = _balance(study.balance, checked)
        sentences += _of_balance(found["balance"], study.balance, checked)
    if study.worth:
        found["worth"] = _worth(study.worth, variants)
        sentences += _of_worth(found["worth"], variants[0], min(SCREENING_FIGHTS, study.fights))
    if study.within:
        pairs = precision.pairs_among(study.trials, [each.baseline for each in study.variants])
        margin = max(precision.margin(pair, study.within) for pair in pairs)
        points, reached = round(100 * study.within, 6), margin <= study.within
        found["within"] = {"points": points, "reached": reached}
        if not (reached or interrupted):
            sentences.append(
                f"After the most fights that were allowed, the wins are known to within "
                f"{100 * margin:.1f} points, and not {points:g}."
            )
    if study.adapts and not interrupted:
        sentences += _of_plans(variants)
    return found, sentences


def plans_of(study: Study, place: int) -> Json:
    """Return a variant's `plans` and `mixes`, which are null until the search is over."""
    if not study.adapts:
        return {}
    search = study.adaptations[place] if study.adaptations else None
    if not (search and search.finished):
        return {"plans": None, "mixes": None}
    return {"plans": dict(search.plans), "mixes": dict(search.mixes)}


def _of_plans(variants: list[Json]) -> Iterator[str]:
    """Say which plans were changed. A mix is left to the table of plans, and to its warning."""
    if not any(variant["plans"] for variant in variants):
        yield 'No side was played by plain "tactician", so none had a plan to choose.'
        return
    changed = [
        f"{side} plays {plan}" + f" with {label(variant['set'])}" * bool(variant["set"])
        for variant in variants
        for side, plan in variant["plans"].items()
        if plan != USUAL_PLAN.name and side not in variant["mixes"]
    ]
    if changed:
        yield f"Plans that beat the usual one: {some_of(changed)}."
    elif not any(variant["mixes"] for variant in variants):
        yield "Each side tried its other plans, and none was clearly better than the usual one."


def _wins(trial: Trial) -> Json:
    winners, sides = trial.results.column(0), trial.state.contenders
    rates = (statistics.share(winners.count(n), len(winners)) for n in range(len(sides)))
    return {
        "fights": len(winners),
        "win_rate": dict(zip(sides, map(statistics.as_json, rates), strict=True)),
    }


def _balance(balance: Balance, checked: Json) -> Json:
    """`checked` is the variant that tried the best value on new dice."""
    values, best = [each.settings[balance.key] for each in balance.variants], balance.best
    even = None
    if fights := checked["fights"]:
        sides, wins = len(checked["wins"]), next(iter(checked["wins"].values()))
        share = statistics.share(round(wins + checked["draws"] / sides), fights)
        even = share.low <= 1 / sides <= share.high or abs(share.value - 1 / sides) <= _EVEN
    return {
        "key": balance.key,
        "value": None if best is None else values[best],
        "even": even,
        "in_range": balance.crosses,
        "monotone": balance.is_monotone,
        "could_be_even": [values[place] for place in balance.could_be_even],
        "tried": [{"value": values[n], **_wins(balance.trials[n])} for n in balance.tried],
    }


def _of_balance(found: Json, balance: Balance, checked: Json) -> Iterator[str]:
    if found["value"] is None:
        yield "The search stopped before it had tried a value."
        return
    setting, side = label({found["key"]: found["value"]}), next(iter(checked["wins"]))
    if found["even"] is None:
        yield f"The search stopped early. The nearest to even so far is {setting}."
        return
    wins = f"{side} wins {rate_in_words(checked['win_rate'][side])}"
    wins += f" of {count(checked['fights'], 'new fight')}"
    if found["even"]:
        yield f"{setting} is nearest to even: {wins}."
    elif found["in_range"]:
        yield f"No value gives an even fight. The nearest is {setting}: {wins}."
    else:
        ends = (written(balance.variants[n].settings[found["key"]]) for n in (0, -1))
        yield (
            f"No value from {' to '.join(ends)} gives an even fight. The nearest is {setting}: "
            f"{wins}. Try a wider range, or another key."
        )
    if others := [written(each) for each in found["could_be_even"] if each != found["value"]]:
        yield f"The search could not rule out {', '.join(others)}. More fights would tell."
    if not found["monotone"]:
        yield "The wins both rise and fall over this range, so another value may be even too."


def _worth(worth: Worth, variants: list[Json]) -> Json:
    ranking = []
    for place, (asset, variant) in enumerate(zip(worth.assets, variants[1:], strict=False), 1):
        change = variant["difference"]["win_rate"][worth.side]
        # It is worth what is lost without it.
        ends = {"value": 0 - change["value"], "low": 0 - change["high"], "high": 0 - change["low"]}
        entry = {"name": asset.name, "kind": asset.kind, "variant": place}
        ranking.append({**entry, "worth": {**change, **ends}})
    return {
        "fighter": worth.name,
        "side": worth.side,
        "ranking": sorted(ranking, key=lambda each: -each["worth"]["value"]),
        "unused": [asset.name for asset in worth.unused],
        "never_chosen": worth.never_chosen,
        "always_chosen": worth.always_chosen,
    }


def _of_worth(found: Json, as_written: Json, screened: int) -> Iterator[str]:
    if not as_written["fights"]:
        return
    who, side = found["fighter"], found["side"]
    points = {
        each["name"]: 100 * each["worth"]["value"]
        for each in found["ranking"]
        if each["worth"]["detectable"] and each["worth"]["value"] > 0
    }
    best = [f"{name} ({value:.0f})" for name, value in list(points.items())[:_MOST_RANKED]]
    rate = as_written["win_rate"][side]
    yield f"As written, {side} wins {rate_in_words(rate)}. " + (
        f"Worth most to {who}, in points of wins: {'; '.join(best)}."
        if best
        else f"Nothing of {who}'s is worth a detectable amount."
    )
    if not 1 - _LOPSIDED < rate["value"] < _LOPSIDED:
        yield "So lopsided a fight hides what things are worth. Balance it first."
    if right := [name for name in found["always_chosen"] if name in points]:
        yield f"Always chosen over its rivals, and missed when forbidden: {', '.join(right)}."
    if habits := [name for name in found["always_chosen"] if name not in points]:
        yield f"Always chosen over its rivals, for no detectable gain: {', '.join(habits)}."
    if found["never_chosen"]:
        yield f"Offered and never chosen: {', '.join(found['never_chosen'])}."
    if unused := [name.partition(", not ")[0] for name in found["unused"]]:
        yield f"These changed nothing in {count(screened, 'fight')}: {', '.join(unused)}."
