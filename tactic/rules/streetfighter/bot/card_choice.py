"""Laying a card: drawing one play from the round's mix, and then laying it an answer at a time."""

import math

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import Refused
from tactic.core.words import spoken
from tactic.rules.common import health
from tactic.rules.common.tactics import Luck
from tactic.rules.common.travel import Way
from tactic.rules.streetfighter.bot.bearings import Bearings, is_crowded, roughly
from tactic.rules.streetfighter.bot.builds import Answer
from tactic.rules.streetfighter.bot.corners import WILLPOWER, Play
from tactic.rules.streetfighter.bot.matchups import Habit, Outlook, Situation
from tactic.rules.streetfighter.bot.moods import MOODS
from tactic.rules.streetfighter.bout import order
from tactic.rules.streetfighter.bout.attacks import Strikes
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import marks
from tactic.rules.streetfighter.deck.maneuvers import maneuver_named

# Insight's answers after these give the card's numbers, which no guess at an enemy would match.
_ANSWERS = 7
# The yards within which an enemy is all but sure to strike.
_NEAR = 3


def before_laying(me: Fighter) -> tuple[Fighter, tuple[Answer, ...]]:
    """Return the fighter as they were before laying anything beside the card, and what is laid.

    A bot has no memory, so each answer is drawn from the plays that begin with those so far.
    """
    laid: list[Answer] = []
    for note in me.notes:
        if note.name == marks.STANCE:
            laid.append(("stance", note.about))
        elif note.name == marks.CALLED:
            laid.append(("call", note.about))
        elif note.name == marks.YARDS:
            laid.append(("reach", str(note.amount)))
    if me.note(marks.WILLED):
        laid.append(WILLPOWER)
        willed = [n for n in me.notes if (n.name, n.about) == (marks.SPEED, order.WILLPOWER)]
        me = me.without_notes(willed).spending("willpower", -1)
    return me, tuple(laid)


def _has_a_clear_run(state: State, me: Fighter, foe: Fighter, now: Bearings) -> bool:
    straight = (e.card for e in now.matchup.mine.layings if "straight" in e.card.effects)
    card = max(straight, key=lambda card: card.move)
    if (
        "around" in card.effects
        or state.board.grid.distance(me.at, foe.at) > card.move + card.reach
    ):
        return True
    try:
        Strikes(state, me, card, CardTurn(me.name, card.key, me.at)).charge(foe)
    except Refused:
        return False
    return True


def _habit_of(now: Bearings) -> Habit | None:
    """Return what an enemy will play again, as they hold it over, or as they keep on playing it."""
    speed, card = now.foe.note(marks.LAST_SPEED), now.foe.note(marks.LAST_CARD)
    repeated = Habit(speed.amount, card.about) if speed and card and card.amount > 1 else None
    return now.held_over or repeated


def _situation(now: Bearings, way: Way) -> Situation:
    state, me, foe, build = now.state, now.me, now.foe, now.matchup.mine
    means, steps, read = now.means(), now.steps(way), ""
    for note in me.notes:
        if note.name == marks.GRAB_SPEED:
            means = means._replace(grabs_faster=note.amount)
        elif note.name == marks.COMBO and note.about:
            rest, dealt = tuple(note.about.split()), me.tally(marks.DEALT, foe.name)
            means = means._replace(combo=rest, adds_up=bool(note.amount), dealt=dealt)
        elif note.name == marks.GUARDED and not me.tally(marks.GUARD_HITS):
            means = means._replace(sustains=note.about)
        elif note.name == marks.EXTRA:
            left = me.pools.get("chi", 0) - maneuver_named(state.rules, note.about).chi
            means = means._replace(chi=min(means.chi, max(left, 0)))
        elif note.name == marks.READ and me.tally(marks.READING, foe.name):
            read = note.about
    if me.has(marks.DOWN):
        means = means._replace(down=True)
    if me.has(marks.HELD):
        means = means._replace(willpower=0)
    if "around" in build.effects and is_crowded(state, me, me.at):
        means = means._replace(crowded=True)
    if steps > _NEAR and (alone := now.drawn_in(foe.at) - now.drawn_in(me.at)) > 0:
        means = means._replace(alone=alone)
    clear = "straight" not in build.effects or _has_a_clear_run(state, me, foe, now)
    is_helpless = foe.has(marks.DIZZY) or foe.has(marks.HELD)
    return Situation(
        now.ground(me.at, steps, clear=clear),
        means,
        now.mood if steps > 1 or now.mood.pull < 0 else MOODS["judge"],
        roughly(health.left(foe)),
        foe.has(marks.DOWN),
        is_helpless,
        bool(state.friends_of(me)),
        grabs.amount if (grabs := foe.note(marks.GRAB_SPEED)) else 0,
        tuple(read.split("; ")[:_ANSWERS]) if read else (),
        None if read or is_helpless else _habit_of(now),
    )


def _outlook(now: Bearings, way: Way, prompt: Prompt, laid: tuple[Answer, ...]) -> Outlook:
    """Find a mix with only what the prompt offers, by barring whatever it turns out not to."""
    situation = _situation(now, way)
    while True:
        outlook = now.matchup.outlook(situation)
        wanted = {answer for play in _going_on(outlook, laid) for answer in play.answers}
        if not (
            barred := [each for each in wanted if each not in laid and not prompt.first(*each)]
        ):
            return outlook
        situation = situation._replace(barred=situation.barred.union(barred))


def _going_on(outlook: Outlook, laid: tuple[Answer, ...]) -> dict[Play, float]:
    """Return the plays that begin with what is laid, or them all if a player has laid another."""
    if not laid:
        return outlook.mix
    fit = {play: n for play, n in outlook.mix.items() if play.answers[: len(laid)] == laid}
    return fit or outlook.mix


def _beforehand(now: Bearings, prompt: Prompt, outlook: Outlook) -> Command | None:
    """Choose to do what goes with any card: to read the enemy, to toughen, or to sneak."""
    me, foe = now.me, now.foe
    near = now.state.board.grid.distance(me.at, foe.at) <= _NEAR
    if outlook.reading > now.weights.reading and (
        read := prompt.first("insight", foe.name.casefold())
    ):
        return read
    for extra, saved in zip(now.matchup.mine.extras, outlook.soaking, strict=True):
        maneuvers = [play.laying.card.maneuver for play in outlook.mix]
        spare = me.pools.get("chi", 0) - max((each.chi for each in maneuvers), default=0)
        # Further off, the enemy's blow is too uncertain to be worth the points.
        pays = near and not me.note(marks.EXTRA) and extra.chi <= spare and saved > now.price(extra)
        if pays and (command := prompt.first("with", spoken(extra.key))):
            return command
    return prompt.first("sneak") if foe.has(marks.GROPING) and not me.note(marks.SNEAKS) else None


def _to_move_last(now: Bearings, prompt: Prompt, way: Way, outlook: Outlook) -> Command | None:
    """Choose a slow card against an enemy who lies in wait, if the next round would then be better.

    Whoever is slower can delay last, and so can walk up once the enemy's turn is over.
    """
    held, matchup = now.held_over, now.matchup
    if not held or now.mood.pull <= 0 or not now.mood.wary:
        return None
    theirs = held.speed + now.foe.tally(marks.SPEED, marks.BY_HOLDING)
    slower = [e.card for e in matchup.mine.layings if e.speed < theirs and not e.settings]
    if not slower or (steps := now.steps(way)) > matchup.horizon + matchup.mine.stride:
        return None
    card, here = max(slower, key=lambda card: card.move), math.ceil(steps)
    is_better = any(now.prospects(n) > outlook.value for n in range(max(here - card.move, 1), here))
    return prompt.first("card", spoken(card.key)) if is_better else None


def pick(
    now: Bearings, prompt: Prompt, way: Way, laid: tuple[Answer, ...], luck: Luck
) -> Command | None:
    outlook = _outlook(now, way, prompt, laid)
    if not laid and (
        command := _to_move_last(now, prompt, way, outlook) or _beforehand(now, prompt, outlook)
    ):
        return command
    if not (mix := _going_on(outlook, laid)):
        return None
    (play,) = mix if len(mix) == 1 else luck().choices(list(mix), list(mix.values()))
    in_step = play.answers[: len(laid)] == laid
    return prompt.first(*play.answers[len(laid) if in_step else -1])
