"""Simple ways to play w20, classic and met, written to exploit `tactician`.

A habit answers some prompts by a rule of thumb, and leaves the rest to `tactician`. So it keeps all
that the bot does well, and wins if the bot is wrong about that one thing.
"""

from functools import cached_property

from tactic.bots import charger, tactician
from tactic.bots.orders import approach
from tactic.bots.players import BOTS, MOST_ANSWERS
from tactic.core.engine import engine
from tactic.core.errors import Refused
from tactic.rules.common import health
from tactic.rules.common.travel import advance, towards
from tactic.rules.everyman.dice.exchange import Defend
from tactic.rules.everyman.dice.full_attack import FullAttack
from tactic.rules.everyman.rounds import RAGE, Declare, way_to_buy
from tactic.rules.everyman.turn import Turn
from tactic.rules.met.challenges.challenge import Cancel, Retest, Throw
from tactic.rules.met.traits import BIDS

MOVES = ("move", "run", "leap", "drop")
DEFENCES = ("dodge", "block", "parry")


class Moment:
    """One question, and what a habit wants to know about it."""

    def __init__(self, view, prompt, luck, fallback):
        self.view, self.prompt, self.luck, self.fallback = view, prompt, luck, fallback
        self.state, self.step = view.known, view.known.stack[-1]
        self.me = self.state.fighters[prompt.who]
        self.enemies = sorted(self.state.enemies_of(self.me), key=self.yards_to)

    def yards_to(self, other):
        return self.state.board.grid.distance(self.me.at, other.at)

    @property
    def yards(self):
        return self.yards_to(self.enemies[0])

    @cached_property
    def usual(self):
        return self.fallback(self.view, self.prompt, self.luck)

    @property
    def is_striking(self):
        return type(self.step) is Turn and self.usual.verb in ("attack", "full")

    def first(self, verb, choice="", target=""):
        """Return the command if it is allowed."""
        if command := self.prompt.first(verb, choice, target):
            try:
                engine.check(self.state, command)
            except Refused:
                return None
        return command

    def attack(self, choice=""):
        return next(
            filter(None, (self.first("attack", choice, e.name) for e in self.enemies)), None
        )


class Habits(tactician.Tactician):
    """As a `Tactician`, it is trusted by the simulator to pick only among true options."""

    def __init__(self, habits, fallback=None):
        self.habits, self.fallback = habits, fallback

    def __call__(self, view, prompt, luck):
        return self.answer(view, prompt, luck)

    def answer(self, view, prompt, luck, usual=None):
        """`usual` is the answer of `tactician`, if that is known already."""
        now = Moment(view, prompt, luck, self.fallback or tactician.choose)
        if usual and not self.fallback:
            now.usual = usual
        for habit in self.habits if now.enemies else ():
            if command := habit(now):
                return command
        return now.usual


def buying(within, beyond=0):
    def habit(now):
        if type(now.step) is not Declare or now.usual.verb not in ("rage", "celerity"):
            return None
        buy = way_to_buy(now.state, now.me)
        options = now.prompt.enabled(buy.verb)
        most = RAGE.comfortable(now.state.rules, now.me) if buy is RAGE else MOST_ANSWERS
        wanted = most if now.yards <= within else beyond
        return now.prompt.answer(options[min(wanted, len(options) - 1)])

    return habit


def keeping_a_point(now):
    if now.usual.verb == "rage" and 0 < int(now.usual.choice) >= now.me.pools["rage"]:
        return now.prompt.first("rage", str(int(now.usual.choice) - 1))
    return None


def defending(now):
    if type(now.step) is Defend and now.usual.verb == "take":
        return now.prompt.always if now.prompt.topic == "defend" else None
    return None


def never_paying_to_defend(now):
    if now.usual.verb in DEFENCES and not now.prompt.costless:
        return now.prompt.first("take")
    return None


def willing_attacks(now):
    return now.first("willpower") if now.is_striking else None


def willing_defences(now):
    if now.usual.verb in DEFENCES:
        return now.first("willpower")
    if type(now.step) is Turn and now.usual.verb == "willpower":
        return now.attack()
    return None


def splitting(blows):
    def habit(now):
        if type(now.step) is FullAttack:
            named = now.step.blows
            if not named:
                return None if now.usual.verb == "attack" else now.attack()
            more = len(named) < blows and now.attack(named[0][1].replace("_", " "))
            return more or now.first("strike")
        if now.is_striking and blows == 1:
            return now.attack() if now.usual.verb == "full" else None
        return now.first("full") if now.is_striking and now.attack() else None

    return habit


def keeping_dice(now):
    if type(now.step) is FullAttack and now.step.blows:
        half = str(now.step.pool(now.state) // 2)
        return (not now.step.kept and now.first("keep", half)) or now.first("strike")
    is_exposed = now.is_striking and now.state.schedule.still_to_act(now.enemies[0].name)
    if is_exposed and not now.state.schedule.still_to_act(now.me.name):
        return splitting(2)(now)
    return splitting(2)(now) if type(now.step) is FullAttack else None


def waiting(now):
    """Move only to strike at once, until twenty cycles have gone by."""
    if type(now.step) is not Turn or now.usual.verb not in MOVES or now.step.attack_spent:
        return None
    if now.state.schedule.cycle > 20:
        return None
    arrives = now.state.board.grid.distance(
        now.state.board.grid.cell(now.usual.target), now.enemies[0].at
    )
    return None if arrives <= 2 and now.usual.verb != "run" else now.first("end")


def rushing(now):
    if (
        type(now.step) is not Turn
        or now.step.attack_spent
        or now.step.move_spent
        or now.step.walked
    ):
        return None
    if now.usual.verb not in (*MOVES, "end", "delay", "evade") or now.yards <= 1:
        return None
    if now.usual.verb in ("move", "leap"):
        cell = now.state.board.grid.cell(now.usual.target)
        if min(now.state.board.grid.distance(cell, each.at) for each in now.enemies) <= 2:
            return None
    return advance(now.view, now.prompt, towards(now.state, now.me, now.enemies, leaping=True))


def _away(now, verb):
    distance = now.state.board.grid.distance
    for option in now.prompt.enabled(verb):
        cells = now.prompt.aim(option).targets()
        cell = max(cells, key=lambda c: min(distance(c, e.at) for e in now.enemies), default=None)
        if cell is not None:
            return now.prompt.answer(option, now.state.board.grid.name(cell))
    return None


def hitting_and_running(now):
    if type(now.step) is Turn and now.step.attack_spent and not now.step.walked:
        return _away(now, "move")
    return None


def standing_fast(now):
    if type(now.step) is Turn and now.step.attack_spent and now.usual.verb in MOVES:
        return now.first("end")
    return None


def outlasting(now):
    """Run from the enemy's extra turns without buying any, and fight from the third cycle."""
    if now.state.schedule.cycle > 2:
        return None
    if type(now.step) is Turn and not now.step.walked and now.yards > 1:
        return _away(now, "run")
    return buying(1)(now)


def in_form(form):
    def habit(now):
        if type(now.step) is Declare and now.me.form != form:
            return now.first("begin", f"{form} by rage") or None
        if now.usual.verb in ("begin", "shift") and now.me.form == form:
            instead = buying_after_all(now) if type(now.step) is Declare else now.attack()
            return instead or charger.choose(now.view, now.prompt, now.luck)
        return None

    return habit


def buying_after_all(now):
    options = now.prompt.enabled("rage")
    most = RAGE.comfortable(now.state.rules, now.me) if now.yards <= 12 else 0
    return now.prompt.answer(options[min(most, len(options) - 1)]) if options else None


def never_leaping(now):
    if now.usual.verb != "leap":
        return None
    way = towards(now.state, now.me, now.enemies)
    return advance(now.view, now.prompt, way) or now.first("end")


def opening_with(maneuver, condition):
    def habit(now):
        if now.is_striking and not now.enemies[0].has(condition):
            return now.first("attack", maneuver, now.enemies[0].name)
        return None

    return habit


def never_holding(now):
    return now.attack() if now.is_striking and now.usual.choice == "grapple" else None


def breaking_free(now):
    return now.first("escape") if now.is_striking else None


def raising(attribute):
    def habit(now):
        is_near = type(now.step) is Turn and now.yards <= 6 and now.me.pools.get("blood", 0) > 5
        return now.first("blood", f"{attribute} 1") if is_near else None

    return habit


def calling_the_head(now):
    is_new = now.is_striking and not any("called" in each.name for each in now.me.conditions)
    return now.first("call", "head") if is_new and now.usual.verb == "attack" else None


def going_for_the_weakest(now):
    if not (now.is_striking and now.usual.verb == "attack"):
        return None
    for foe in sorted(now.enemies, key=health.left):
        if command := now.first("attack", now.usual.choice, foe.name):
            return command
    return None


def delaying(now):
    is_fresh = type(now.step) is Turn and now.yards > 1 and now.usual.verb in (*MOVES, "end")
    is_first = now.state.schedule.round in now.state.schedule.still_to_act(now.enemies[0].name)
    return now.first("delay", "", now.enemies[0].name) if is_fresh and is_first else None


def _script(view, prompt, luck):
    """Play with nothing of `tactician`: defend, shake off a stun, and use the usual attack."""
    if prompt.topic in ("defend", "stun", "retest", "cancel") and prompt.always:
        return prompt.always
    return prompt.first("remain") or charger.choose(view, prompt, luck)


def biting(now):
    return now.attack("bite") if now.is_striking else None


def lying_in_wait(now):
    if type(now.step) is not Turn or now.usual.verb not in MOVES or now.state.schedule.cycle > 20:
        return None
    can_strike = approach(now.view, now.prompt, now.enemies[0].at) is not None
    return None if can_strike else now.first("end")


def declining(kind, *, attacking):
    def habit(now):
        if type(now.step) is kind and (now.step.terms.ours.name == now.me.name) == attacking:
            return None if now.prompt.costless else now.first("accept")
        return None

    return habit


def retesting_for_free(now):
    options = now.prompt.enabled("retest") if type(now.step) is Retest else ()
    return next((now.prompt.answer(each) for each in options if each.note == "free"), None)


def bidding(kind):
    def habit(now):
        is_new = type(now.step) is Throw and not now.me.note(BIDS)
        return now.first("bid", kind) if is_new else None

    return habit


def mobbing(now):
    calls = (now.first("mob", "", each.name) for each in now.enemies if now.is_striking)
    return next(filter(None, calls), None)


def striking_alone(verb):
    return lambda now: now.attack() if now.usual.verb == verb else None


def using_both_weapons(now):
    return now.first("full") if now.is_striking and now.attack() else None


def fighting_on(now):
    return now.first("end") if now.usual.verb in ("flee", "yield") else None


_WOLF = (in_form("hispo"), willing_attacks, biting)
ANY = {
    **{name: bot for name, bot in BOTS.items() if name.startswith("tactician-")},
    "all in": Habits((buying(999),)),
    "buys within 14 yards": Habits((buying(14),)),
    "buys within 7 yards": Habits((buying(7),)),
    "buys only beside": Habits((buying(1),)),
    "buys one on the road": Habits((buying(7, beyond=1),)),
    "keeps a point": Habits((keeping_a_point,)),
    "waits": Habits((waiting, buying(8))),
    "rushes": Habits((rushing, buying(20))),
    "outlasts": Habits((outlasting,)),
    "hits and runs": Habits((hitting_and_running,)),
    "stands fast": Habits((standing_fast,)),
    "delays": Habits((delaying,)),
    "Crinos": Habits((in_form("crinos"),)),
    "Hispo": Habits((in_form("hispo"),)),
    "Hispo, all in": Habits((in_form("hispo"), buying(999))),
    "Lupus": Habits((in_form("lupus"),)),
    "never leaps": Habits((never_leaping,)),
    "grapples": Habits((opening_with("grapple", "held"),)),
    "never grapples": Habits((never_holding,)),
    "breaks free": Habits((breaking_free,)),
    "goes for the weakest": Habits((going_for_the_weakest,)),
    "scripted charge": Habits((*_WOLF, buying(14)), _script),
    "scripted ambush": Habits((*_WOLF, buying(8), lying_in_wait), _script),
}
WITH_DICE = {
    "always defends": Habits((defending,)),
    "never pays to defend": Habits((never_paying_to_defend,)),
    "Willpower to attack": Habits((willing_attacks,)),
    "Willpower to defend": Habits((willing_defences,)),
    "one blow": Habits((splitting(1),)),
    "two blows": Habits((splitting(2),)),
    "three blows": Habits((splitting(3),)),
    "five blows": Habits((splitting(5),)),
    "all the blows": Habits((splitting(10),)),
    "keeps dice": Habits((keeping_dice,)),
    "tackles": Habits((opening_with("tackle", "prone"),)),
    "raises Dexterity": Habits((raising("dexterity"),)),
    "raises Strength": Habits((raising("strength"),)),
    "calls the head": Habits((calling_the_head,)),
}
WITH_TRAITS = {
    "never retests an attack": Habits((declining(Retest, attacking=True),)),
    "never retests a defence": Habits((declining(Retest, attacking=False),)),
    "never cancels for an attack": Habits((declining(Cancel, attacking=True),)),
    "never cancels for a defence": Habits((declining(Cancel, attacking=False),)),
    "free retests first": Habits((retesting_for_free,)),
    "bids Dexterity": Habits((bidding("dexterity"),)),
    "bids Strength": Habits((bidding("strength"),)),
    "always mobs": Habits((mobbing,)),
    "never mobs": Habits((striking_alone("mob"),)),
    "always two weapons": Habits((using_both_weapons,)),
    "never two weapons": Habits((striking_alone("full"),)),
    "never gives up": Habits((fighting_on,)),
}
STRATEGIES = {"w20": ANY | WITH_DICE, "classic": ANY | WITH_DICE, "met": ANY | WITH_TRAITS}

PACK = ("ahroun", "klaive-bearer", "wolf-scout")
COTERIE = ("vampire-duellist", "vampire-enforcer", "gunman")
# Sheets, ground and yards.
GROUNDS = (
    (("ahroun",), "open", 3),
    (("ahroun",), "open", 10),
    (("ahroun",), "open", 24),
    (("ahroun",), "gap", 9),
    (("klaive-bearer",), "cluttered", 14),
    (("vampire-duellist",), "open", 8),
    (("thug",), "open", 8),
    (("gunman",), "cluttered", 14),
    (PACK, "cluttered", 20),
    (COTERIE, "gap", 13),
)
