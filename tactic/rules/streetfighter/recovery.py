"""Getting better between bouts: Recovery rolls, nights of rest, and ring doctoring."""

import re
from collections.abc import Sequence

from tactic.core.errors import BadInput, Refused, unknown
from tactic.core.record import replace
from tactic.core.rulings import FIGHTER, Field, Ruling, numbers, within, words
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Play
from tactic.core.words import as_key, count, split_name, spoken
from tactic.rules.shared import health
from tactic.rules.shared.pools import Pool
from tactic.rules.streetfighter import harm, rolls, sheets
from tactic.rules.streetfighter.marks import DONE
from tactic.rules.streetfighter.training import with_numbers
from tactic.rules.streetfighter.writing import need_the_bout_over, rewrite

_USUAL_CARE = "first aid"
_RECOVERED = ("health", "willpower", "chi")


def _pool(play: Play, fighter: Fighter, trait: str, care: str, poor: str) -> Pool:
    care = care or _USUAL_CARE
    at, worse = (
        (care, play.rules.number(f"care.{as_key(care)}")),
        play.rules.number("recovery.poor") * bool(poor),
    )
    dice = rolls.traits(fighter, trait)
    return rolls.pool(
        play.rules,
        fighter,
        trait,
        dice,
        [("poor conditions", worse)],
        at=at,
        by_sight=False,
        hurt=False,
    )


def _shares(text: str) -> list[tuple[str, int]]:
    """In order, each with the most that it should get. What is left over goes to the rest."""
    found = []
    for part in filter(None, map(str.strip, re.split(",| and ", text.casefold()))):
        match = re.fullmatch(r"([a-z]+) ?([0-9]{1,2})?", part)
        if not match or match[1] not in _RECOVERED:
            raise unknown("thing to recover", part, _RECOVERED)
        found.append((match[1], int(match[2] or 99)))
    return found + [(what, 99) for what in _RECOVERED]


def _restore(play: Play, name: str, successes: int, shares: Sequence[tuple[str, int]]) -> None:
    fighter, gains = play[name], dict.fromkeys(_RECOVERED, 0)
    for what, most in shares:
        lack = (
            health.healable(fighter)
            if what == "health"
            else fighter.sheet.traits[what] - fighter.pools.get(what, 0)
        )
        if (points := min(successes, most, lack)) > 0:
            fighter = (
                harm.mended(fighter, points)
                if what == "health"
                else fighter.spending(what, -points)
            )
            successes, gains[what] = successes - points, gains[what] + points
    said = ", ".join(f"{points} {what.title()}" for what, points in gains.items() if points)
    fighter = play.put(
        replace(fighter, out="")
        if fighter.out == sheets.KNOCKED_OUT and health.left(fighter)
        else fighter
    )
    play.tell("heal", fighter, f"{name} recovers {said or 'nothing'}.", levels=gains["health"])


def _recover(play: Play, name: str, care: str, poor: str, into: str) -> None:
    need_the_bout_over(play)
    shares = _shares(into)
    if play[name].tally(DONE, "recover"):
        raise Refused(f'{name} has had the one Recovery roll after a bout. "rest" gives more.')
    play.put(play[name].noting(Effect(DONE, 0, 1, "recover")))
    _restore(
        play,
        name,
        rolls.roll(play, name, _pool(play, play[name], "recovery", care, poor)).successes,
        shares,
    )


def _rest(play: Play, name: str, care: str, poor: str, nights: str, into: str) -> None:
    need_the_bout_over(play)
    shares = _shares(into)
    entry = sheets.entry_of(play.rules, play[name])
    rewrite(play, name, with_numbers(entry, doctored=-entry.numbers["doctored"]))
    for _ in range(within(nights, "number of nights", 1, 99) if nights else 1):
        mends = not health.healable(play[name]) and play[name].wounds
        successes = rolls.roll(
            play, name, _pool(play, play[name], "recovery", care, poor)
        ).successes
        _restore(play, name, successes, shares)
        if health.healable(play[name]):
            healed = rolls.roll(
                play, name, _pool(play, play[name], "stamina", care, poor)
            ).successes
            _restore(play, name, healed, [("health", healed)])
        elif mends and successes:
            fighter = play.put(harm.mended(play[name], 1, "aggravated"))
            play.put(replace(fighter, out="") if fighter.out == sheets.KNOCKED_OUT else fighter)
            play.tell("heal", fighter, f"{name} heals an aggravated level.", levels=1)


def _doctor(play: Play, name: str, by: str) -> None:
    need_the_bout_over(play)
    patient, rules = play[name], play.rules
    if not patient.wounds.get("aggravated") or patient.sheet.traits["doctored"]:
        raise Refused(f"{name} has no aggravated wound that has not been seen to.")
    doctor, _ = split_name(play.state.fighters, by, "$")
    if not (doctor or re.fullmatch("[0-9]{1,2}", by)):
        raise BadInput(f'"{by}" should be a fighter, or the dice of a doctor\'s Wits + Medicine.')
    dice = rolls.traits(play[doctor], "wits", "medicine") if doctor else [("doctor", int(by))]
    at = "ring doctoring", rules.number("recovery.doctor_difficulty")
    harder = [("the penalty", rolls.penalty(rules, patient))]
    pool = rolls.pool(
        rules,
        play[doctor or name],
        "medicine",
        dice,
        harder,
        at=at,
        by_sight=False,
        hurt=bool(doctor),
    )
    levels = min(rolls.roll(play, doctor or name, pool).successes, patient.wounds["aggravated"])
    rewrite(play, name, with_numbers(sheets.entry_of(rules, play[name]), doctored=levels))
    play.tell(
        "heal",
        patient,
        f"{name} can ignore {count(levels, 'aggravated level')} for one bout.",
        levels=0,
    )


def _cares(state: State, earlier: Sequence[str]) -> list[str]:
    return list(map(spoken, state.rules.rows("care")))


_CARE = Field("choice", "care", _cares, "with", optional=True)
_POOR = Field("choice", "conditions", words("poor conditions"), "in", optional=True)
_INTO = Field("text", "first", words(*_RECOVERED), "into", optional=True)
RULINGS = (
    Ruling(
        "recover",
        "Recovery roll",
        'Once after a bout. It restores Health, Willpower and Chi, or as in "into chi 2, health".',
        (FIGHTER, _CARE, _POOR, _INTO),
        _recover,
    ),
    Ruling(
        "rest",
        "Nights of rest",
        "Each gives a Recovery and a Stamina roll. Aggravated levels heal last, one a day.",
        (
            FIGHTER,
            _CARE,
            _POOR,
            Field("number", "nights", numbers(1, 9), "for", optional=True),
            _INTO,
        ),
        _rest,
    ),
    Ruling(
        "doctor",
        "Ring doctoring",
        "Each success on Wits + Medicine sets aside an aggravated level, and a die of penalty.",
        (
            FIGHTER,
            Field(
                "text", "doctor or dice", lambda state, earlier: [*state.fighters, *"2345678"], "by"
            ),
        ),
        _doctor,
    ),
)
