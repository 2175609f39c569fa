"""A Full Attack: naming its blows, and sharing one pool among them and a defence."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option, Series
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.core.words import as_key, count, spoken
from tactic.rules.common.fighter_cache import usually_per_fighter
from tactic.rules.common.pools import WILLPOWER
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.dice.attacks import Attack, Strikes, shares, weapon_options
from tactic.rules.everyman.dice.blows import KEPT_DICE, Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.exchange import Strike
from tactic.rules.everyman.turn import RUN_UP, Turn, amend_turn
from tactic.rules.everyman.weapons import Weapon, means_of, shots_left

# A menu offers whole Full Attacks on so many targets, and on a lone one with so many weapons.
_TARGETS, _WEAPONS = 3, 2
_TIMES = {2: "twice", 3: "3 times"}


@usually_per_fighter
def _smallest_pool(state: State, fighter: Fighter, keys: tuple[str, ...]) -> int:
    return min(attack_dice(state, fighter, means_of(state, fighter, key)).dice for key in keys)


@record
class FullAttack(Step):
    """The attacks named so far, as target and weapon. The turn is paid for when they are made.

    `fixed` are the dice that were chosen for the first so many, where 0 leaves one an even share.
    `kept` are the dice that are held back for a defence.
    """

    NAME = "full attack"
    INTERRUPTIBLE = False

    who: str
    blows: tuple[tuple[str, str], ...] = ()
    fixed: tuple[int, ...] = ()
    kept: int = 0

    def fighters(self) -> Sequence[str]:
        return (self.who, *(target for target, _ in self.blows))

    def secret_of(self) -> str:
        return self.who

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,)

    def question(self, state: State, fighter: Fighter) -> Question:
        split = zip(self.blows, self.split(state), strict=True) if self.blows else ()
        named = ", ".join(f"{target} ({spoken(key)}, {dice})" for (target, key), dice in split)
        kept = f", and {self.kept} kept for a defence" if self.kept else ""
        tip = f"So far, with their dice: {named}{kept}." if named else ""
        text = f"{self.who}'s Full Attack: name each attack, then strike."
        return Question("turn", text, "strike" if self.blows else "cancel", tip=tip)

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return PLANNING

    def pool(self, state: State) -> int:
        """Return the smallest pool among the attacks. It is taken against the first target."""
        fighter, first = state.fighters[self.who], state.fighters.get(self.blows[0][0])
        fighter = in_force.situated(state, fighter, first)
        return _smallest_pool(state, fighter, tuple([key for _, key in self.blows]))

    def split(self, state: State) -> list[int]:
        """Share the pool among the attacks. Some get none if it cannot meet what was chosen."""
        left = self.pool(state) - self.kept - sum(self.fixed)
        if not self.fixed:
            return shares(max(left, 0), len(self.blows))
        fixed = [*self.fixed, *[0] * (len(self.blows) - len(self.fixed))]
        even = iter(shares(max(left, 0), fixed.count(0)))
        return [(dice or next(even)) if left >= 0 else 0 for dice in fixed]

    def too_many(self, state: State, weapon: Weapon) -> str:
        """Say why there is no room for one more attack with this weapon; empty if there is."""
        fighter = state.fighters[self.who]
        more = replace(self, blows=(*self.blows, ("", weapon.key)))
        same = [
            w for _, key in more.blows if (w := means_of(state, fighter, key)).base == weapon.base
        ]
        if weapon.empties:
            return "Emptying the clip is an attack by itself."
        if weapon.rate and len(same) > weapon.rate:
            return f"The {weapon.base_name} has a Rate of {weapon.rate}."
        if weapon.clip and sum(w.shots for w in same) > shots_left(fighter, weapon):
            return f"The {weapon.base_name} has no more shots."
        if weapon.kind == "thrown" and len(same) > max(Counter(fighter.gear)[weapon.base], 1):
            return f"{self.who} has no other {weapon.name}."
        return "" if min(more.split(state)) else "There are not enough dice for another attack."


class _Planned(Strikes):
    def __init__(self, state: State, fighter: Fighter, weapon: Weapon, plan: FullAttack) -> None:
        # Willpower that has been spent goes to the first blow alone.
        super().__init__(state, fighter.forgetting(WILLPOWER) if plan.blows else fighter, weapon)
        self.share = replace(plan, blows=(*plan.blows, ("", weapon.key))).split(state)[-1]

    def blows(self, target: Fighter) -> list[Blow]:
        return [blow_between(self.state, self.fighter, target, self.weapon, self.share)]


class Full(Action[Turn]):
    verb, key, label = "full", "A", "Full Attack"
    counts_as = ("attack",)
    help = 'Several attacks that share the smallest pool: "attack" for each, then "strike".'

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        return (self.option(step.cannot_pay(state, fighter, "full")),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.push(FullAttack(fighter.name))


@usually_per_fighter
def _further_attacks(
    state: State, fighter: Fighter, action: Action[Any], plan: FullAttack
) -> tuple[Option, ...]:
    state, options = replace(state, fighters={fighter.name: fighter}), []
    for option in weapon_options(state, fighter, action, ""):
        weapon = means_of(state, fighter, as_key(option.choice))
        share = _Planned(state, fighter, weapon, plan).share
        note = f"{count(share, 'die', 'dice')},{option.note.partition(',')[2]}"
        why_not = option.why_not or plan.too_many(state, weapon)
        options.append(replace(option, note=note, why_not=why_not))
    return tuple(options)


class _AddAttack(Action[FullAttack]):
    verb, key, takes, quick, label = "attack", "a", "fighter", True, "Add an attack"
    help = Attack.help

    def options(self, state: State, fighter: Fighter, step: FullAttack) -> Iterable[Option]:
        plan = replace(step, blows=tuple([("", key) for _, key in step.blows]))
        options = _further_attacks(state, in_force.situated(state, fighter), self, plan)
        why_not = body.unable(state, fighter)
        return [replace(option, why_not=why_not) for option in options] if why_not else options

    def aim(self, state: State, fighter: Fighter, step: FullAttack, choice: str) -> Strikes:
        return _Planned(state, fighter, means_of(state, fighter, as_key(choice)), step)

    def perform(
        self, tx: Transaction, fighter: Fighter, step: FullAttack, command: Command
    ) -> None:
        cell = target_cell(tx.state, fighter, command.target, "fighter")
        target = self.aim(tx.state, fighter, step, command.choice).victim(cell)
        tx.swap(replace(step, blows=(*step.blows, (target.name, as_key(command.choice)))))

    def series(self, state: State, fighter: Fighter, step: FullAttack) -> Iterator[Series]:
        options = () if step.blows else self.offered(state, fighter, step)
        aims = {o: self.aim(state, fighter, step, o.choice) for o in options if not o.why_not}
        # Maneuvers are for a purpose, and are left to be named one by one.
        reach = {
            option: [aim.victim(cell).name for cell in aim.targets()]
            for option, aim in aims.items()
            if not aim.weapon.effect and aim.targets()
        }
        for place, (option, names) in enumerate(list(reach.items())[:_WEAPONS]):
            ways: list[tuple[str, ...]] = [
                (name,) * 2 for name in names[: 1 if place else _TARGETS]
            ]
            ways += [] if place else [tuple(names[:2]) if names[1:] else (names[0],) * 3]
            for targets in ways:
                if whole := _whole(state, step, option, aims[option].weapon, targets):
                    yield whole


def _whole(
    state: State, plan: FullAttack, option: Option, weapon: Weapon, targets: Sequence[str]
) -> Series | None:
    """Return the commands of a Full Attack with one weapon, if it can strike so often."""
    for target in targets:
        if plan.too_many(state, weapon):
            return None
        plan = replace(plan, blows=(*plan.blows, (target, weapon.key)))
    named = (Command(plan.who, option.verb, option.choice, target) for target in targets)
    same = len(set(targets)) == 1
    whom = f"{_TIMES[len(targets)]}: {targets[0]}" if same else f"at {' and '.join(targets)}"
    note = f"{'+'.join(map(str, plan.split(state)))} dice"
    commands = (*named, Command(plan.who, _Unleash.verb))
    return Series(commands, f"{option.label} {whom}", note, joined=True)


class _Unleash(Action[FullAttack]):
    verb, key = "strike", "s"
    help = "Make the attacks of a Full Attack, in the order that they were named."

    def options(self, state: State, fighter: Fighter, step: FullAttack) -> Iterable[Option]:
        if step.blows:
            yield self.option(note=f"{'+'.join(map(str, step.split(state)))} dice")

    def perform(
        self, tx: Transaction, fighter: Fighter, step: FullAttack, command: Command
    ) -> None:
        split = zip(step.blows, step.split(tx.state), strict=True)
        tx.swap(
            *(Strike(step.who, *blow, dice, spare=bool(n)) for n, (blow, dice) in enumerate(split))
        )
        if step.kept:
            fighter = fighter.noting(Status(KEPT_DICE, amount=step.kept))
        tx.put(fighter.forgetting(RUN_UP))
        amend_turn(tx, step.who, "full", "Full Attack")


class _Dividing(Action[FullAttack]):
    usage, advanced = "N", True
    least: int

    @abstractmethod
    def changed(self, plan: FullAttack, dice: int) -> FullAttack: ...

    def options(self, state: State, fighter: Fighter, step: FullAttack) -> Iterable[Option]:
        for dice in range(self.least, step.pool(state) + 1) if step.blows else ():
            plan = self.changed(step, dice)
            if plan != step and min(split := plan.split(state)):
                note, label = f"attacks of {'+'.join(map(str, split))}", count(dice, "die", "dice")
                yield self.option(note=note, choice=str(dice), label=label, free=True)

    def unavailable(self, fighter: Fighter) -> str:
        return "Name an attack first, and leave every attack at least one die."

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        return f'"{self.verb} {choice}" must change the split, and leave every attack a die.'

    def perform(
        self, tx: Transaction, fighter: Fighter, step: FullAttack, command: Command
    ) -> None:
        tx.swap(self.changed(step, int(command.choice)))


class _Share(_Dividing):
    verb, key, label, least = "share", "d", "Dice for the last", 1
    help = "In a Full Attack: give so many dice to the attack just named. The rest share evenly."

    def changed(self, plan: FullAttack, dice: int) -> FullAttack:
        earlier = (*plan.fixed, *[0] * len(plan.blows))[: len(plan.blows) - 1]
        return replace(plan, fixed=(*earlier, dice))


class _Keep(_Dividing):
    verb, key, label, least = "keep", "k", "Keep dice to defend", 0
    help = "In a Full Attack: keep so many dice for one defence before your next turn."

    def changed(self, plan: FullAttack, dice: int) -> FullAttack:
        return replace(plan, kept=dice)


class _Cancel(Action[FullAttack]):
    verb, key = "cancel", "c"
    help = "Give up a Full Attack before striking. Nothing is spent."

    def options(self, state: State, fighter: Fighter, step: FullAttack) -> Iterable[Option]:
        return (self.option(),)

    def perform(
        self, tx: Transaction, fighter: Fighter, step: FullAttack, command: Command
    ) -> None:
        tx.swap()


PLANNING: tuple[Action[Any], ...] = (_AddAttack(), _Unleash(), _Share(), _Keep(), _Cancel())
