"""Reasons to doubt a study: signs that it measured the bots' habits, and not the rules."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tactic.core.engine.bans import is_forbidden
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.errors import BadInput
from tactic.core.words import count
from tactic.lab.playing.offers import option_name
from tactic.lab.questions.adapting import Plans
from tactic.lab.sentences import Json, against, label, some_of
from tactic.lab.study import Study
from tactic.lab.varying.fighter_keys import COUNT, is_more_better, named
from tactic.lab.varying.forbidding import NOTHING
from tactic.lab.varying.variants import BOT, DISTANCE, FIGHTER, FORBID, Variant, kind_of

# The keys of a sheet that list what nobody is made to use.
_OPTIONAL = ("weapons", "powers", "maneuvers", "combos", "specialties")


def cautions(study: Study, variants: list[Json]) -> list[str]:
    return [
        *_harmful_gifts(study, variants),
        *_disputes(study, variants),
        *_bots_at_odds(variants, study.sides[0]),
        *_unavoidable(study),
        *_unplayed(study),
        *_unmet(variants),
        *filter(None, [" ".join(study.notices)]),
    ]


def _harmful_gifts(study: Study, variants: list[Json]) -> Iterator[str]:
    harmful: dict[str, list[str]] = {}
    for variant, found in zip(study.variants, variants, strict=True):
        if variant.baseline is not None:
            side, sign = gift_in(variant, study.variants[variant.baseline])
            change = found["difference"]["win_rate"].get(side)
            if change and change["detectable"] and change["value"] * sign < 0:
                harmful.setdefault(side, []).append(against(found, variants))
    for side, changes in harmful.items():
        yield (
            f"Warning: {side} wins less often when it has more ({some_of(changes)}). "
            "Unless the rules give that a drawback, this is the bot's habit and not the rules."
        )


def gift_in(variant: Variant, baseline: Variant) -> tuple[str, int]:
    """Return a side and 1 if it has strictly more than in the baseline, or -1 if strictly less.

    For any other change, the sign is 0.
    """
    new, old = {**baseline.usual, **variant.settings}, {**variant.usual, **baseline.settings}
    gifts = {
        _gift(key, new[key], old[key], variant, baseline) for key in new if new[key] != old[key]
    }
    return gifts.pop() if len(gifts) == 1 else ("", 0)


def _gift(key: str, new: Any, old: Any, variant: Variant, baseline: Variant) -> tuple[str, int]:
    if kind_of(key) == FORBID:
        return key.partition(".")[2], _by_inclusion(old, new)
    if kind_of(key) != FIGHTER:
        return "", 0
    for state in (variant.state, baseline.state):
        # A count may have left them out of one of the two, or of both.
        with suppress(BadInput):
            _, fighters, trait = named(state, key)
            break
    else:
        return "", 0
    entry, sign = ruleset_of(state).entry_of(state.rules, fighters[0]), 0
    if trait in _OPTIONAL:
        sign = _by_inclusion(new, old)
    elif {type(new), type(old)} == {int} and (trait == COUNT or is_more_better(entry, trait)):
        sign = 1 if new > old else -1
    return fighters[0].side, sign * (len({each.side for each in fighters}) == 1)


def _by_inclusion(first: str, second: str) -> int:
    a, b = (set(listed.split("+")) - {NOTHING} for listed in (first, second))
    return (a > b) - (a < b)


def _disputes(study: Study, variants: list[Json]) -> Iterator[str]:
    def playing(plans: Plans) -> str:
        return " and ".join(f"{side} plays {plan}" for side, plan in plans.items())

    searches = list(zip(study.adaptations, variants, strict=False))
    if circling := [label(found["set"]) for search, found in searches if search.circles]:
        yield (
            f"Warning: each plan has an answer ({some_of(circling)}), so it matters who guesses "
            "right. Each side mixes its plans, in shares that leave the other nothing to gain."
        )
    for search, found in searches:
        if dispute := search.dispute:
            yield (
                f"Warning: the plans disagree about {against(found, variants)}. {study.sides[0]} "
                f"gains {100 * dispute.gain:.0f} points when {playing(dispute.gains_with)}, and "
                f"loses {100 * dispute.loss:.0f} when {playing(dispute.loses_with)}."
            )


def _bots_at_odds(variants: list[Json], side: str) -> Iterator[str]:
    """Warn of a change that helps a side with some of the varied bots, and hurts it with others."""
    signs: dict[str, dict[bool, str]] = {}
    for variant in variants:
        change = variant["difference"] and variant["difference"]["win_rate"][side]
        bots = {key: value for key, value in variant["set"].items() if kind_of(key) == BOT}
        if (
            change
            and change["detectable"]
            and bots.items() <= variants[variant["baseline"]]["set"].items()
        ):
            rest = label({key: value for key, value in variant["set"].items() if key not in bots})
            signs.setdefault(rest, {})[change["value"] > 0] = label(bots)
    for rest, by_sign in signs.items():
        if len(by_sign) > 1:
            yield (
                f"Warning: the bots disagree about {rest}. "
                f"{side} gains with {by_sign[True]}, and loses with {by_sign[False]}."
            )


def _unavoidable(study: Study) -> Iterator[str]:
    """Say how often a ban had to give way."""
    done: dict[tuple[str, str], int] = {}
    for trial in (each for each in study.trials if each.state.bans):
        state = trial.state
        sides = {each.name: each.side for each in (*state.fighters.values(), *state.offstage)}
        for (who, verb, choice), times in sorted(trial.results.choices.commands.items()):
            side, name = sides.get(who, ""), option_name(state, verb, choice)
            if name and is_forbidden(state, side, verb, choice):
                done[side, name] = done.get((side, name), 0) + times
    if done:
        cases = [f'{side} chose "{name}" {count(n, "time")}' for (side, name), n in done.items()]
        yield f"A ban gave way where the rules left nothing else: {some_of(cases)}."


def _unplayed(study: Study) -> Iterator[str]:
    """Warn if the baseline is itself a change from the fight as written."""
    first = next(variant for variant in study.variants if variant.baseline is None)
    usual = {
        key: value
        for key, value in first.usual.items()
        if kind_of(key) not in (DISTANCE, BOT) and value != first.settings[key]
    }
    if usual and not study.balance:
        yield f"The fight as written has {label(usual)}, which was not played."


def _unmet(variants: list[Json]) -> Iterator[str]:
    if not (apart := [variant for variant in variants if variant["never_met"]]):
        return
    unmet, fights = (sum(variant[key] for variant in variants) for key in ("never_met", "fights"))
    text = f"The sides never met in {unmet} of {fights} fights: a draw, with no attack"
    if len(apart) < len(variants):
        text += f" ({some_of([label(variant['set']) for variant in apart])})"
    yield f"{text}."
