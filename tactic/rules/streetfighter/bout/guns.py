"""Split and automatic fire, reloading, and changing weapons."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option, Preview
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.words import as_key, count, spoken
from tactic.rules.streetfighter.bout.attacks import Strikes, called_at, cannot_strike, commit
from tactic.rules.streetfighter.bout.blow import Blow, Share
from tactic.rules.streetfighter.bout.hit import Hit
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import arms, combos, rolls
from tactic.rules.streetfighter.deck.cards import Card
from tactic.rules.streetfighter.deck.marks import FIRED

SPLIT, FULL_AUTO = "split", "full auto"


@record
class Burst:
    """`cells` are those that automatic fire is walked across, and `spared` the others on them."""

    dice: int
    bullets: int
    targets: tuple[str, ...]
    cells: tuple[int, ...] = ()
    spared: tuple[str, ...] = ()

    @property
    def shares(self) -> list[Share]:
        each, more = divmod(max(self.dice, 0), len(self.targets))
        return [Share(each + (n < more), len(self.spared)) for n in range(len(self.targets))]


def _walked(state: State, targets: Sequence[Fighter]) -> tuple[int, ...]:
    """Return the cells that a burst crosses, from end to end of the group by way of each target."""
    grid, spots = state.board.grid, [target.at for target in targets]
    end = max(spots, key=lambda a: max(grid.distance(a, b) for b in spots))
    spots.sort(key=lambda spot: grid.distance(end, spot))
    between = (cell for a, b in pairwise(spots) for cell in (*grid.lines(a, b)[0], b))
    return tuple(dict.fromkeys((end, *between)))


def burst(state: State, fighter: Fighter, gun: arms.Arm, names: Sequence[str], how: str) -> Burst:
    rules = state.rules
    dice = (
        fighter.sheet.traits["dexterity"]
        + arms.gun_skill(rules, fighter, gun)
        - rolls.penalty(rules, fighter)
    )
    if how == SPLIT:
        return Burst(dice, len(names), tuple(names))
    cells, bullets = (
        _walked(state, [state.fighters[name] for name in names]),
        min(gun.rate, arms.bullets(fighter, gun)),
    )
    others = state.others_seen_by(fighter)
    spared = (
        other.name
        for other in others
        if other.at in cells and not other.out and other.name not in names
    )
    return Burst(dice + bullets - (len(cells) - 1), bullets, tuple(names), cells, tuple(spared))


def _ways_to_fire(state: State, gun: arms.Arm) -> tuple[str, ...]:
    return (FULL_AUTO, SPLIT) if gun.rate >= state.rules.number("guns.automatic_rate") else (SPLIT,)


def _aimed(state: State, step: CardTurn) -> list[str]:
    return [name for name in step.aimed if name in state.fighters and not state.fighters[name].gone]


def _first_blow(state: State, fighter: Fighter, card: Card, fired: Burst, place: int = 0) -> Blow:
    target = state.fighters[fired.targets[place]]
    return Blow(state, fighter, target, card, called_at(fighter, card), fired.shares[place])


def _terms(state: State, fighter: Fighter, card: Card, fired: Burst) -> str:
    aim = _first_blow(state, fighter, card, fired).to_hit(None)
    assert aim
    targets = count(len(fired.targets), "target")
    return f"{max(fired.dice, 0)} dice at {aim.difficulty}: among {targets}"


class _Sights(Strikes):
    def __init__(self, state: State, fighter: Fighter, step: CardTurn, gun: arms.Arm) -> None:
        super().__init__(state, fighter, step.card_of(state))
        self.aimed, self.gun = _aimed(state, step), gun

    def check(self, target: Fighter) -> None:
        super().check(target)
        if target.name in self.aimed:
            raise Refused(f'{target.name} is already in the sights. "fire" shoots.')

    def _burst(self, target: Fighter) -> Burst:
        how = _ways_to_fire(self.state, self.gun)[0]
        return burst(self.state, self.fighter, self.gun, [*self.aimed, target.name], how)

    def blow(self, target: Fighter) -> Blow:
        return _first_blow(self.state, self.fighter, self.card, self._burst(target), -1)

    def preview(self, cell: int) -> Preview:
        target, how = self.victim(cell), _ways_to_fire(self.state, self.gun)[0]
        fired = self._burst(target)
        terms = _terms(self.state, self.fighter, self.card, fired).replace(":", ",")
        text = f"Add {target.name}: {how} is {terms}" + (
            f", sparing {', '.join(fired.spared)}" if fired.spared else ""
        )
        odds = self.forecast(target)
        return Preview(target.name, f"{text}.", fired.cells, bool(fired.spared), odds)


class TakeAim(Action[CardTurn]):
    verb, key, takes, label = "aim", "t", "fighter", "Add a target"
    help = 'With a gun of Rate 2 or more: add a target to a burst, and then "fire".'

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        gun = step.card_of(state).gun
        if gun and gun.rate > 1:
            most = min(gun.rate, arms.bullets(fighter, gun))
            full = f"The {gun.name} can fire at {most} at once." if len(step.aimed) >= most else ""
            yield self.option(
                cannot_strike(state, fighter, step) or full, f"{len(step.aimed)} of {most}"
            )

    def aim(self, state: State, fighter: Fighter, step: CardTurn, choice: str) -> _Sights:
        gun = step.card_of(state).gun
        assert gun
        return _Sights(state, fighter, step, gun)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        aim = self.aim(tx.state, fighter, step, "")
        target = aim.victim(target_cell(tx.state, fighter, command.target, "fighter"))
        tx.swap(replace(step, aimed=(*step.aimed, target.name)))


class Fire(Action[CardTurn]):
    verb, key, usage = "fire", "f", "split|full auto"
    help = (
        'Shoot at those added with "aim". Full auto adds a die a bullet, less one a cell crossed.'
    )

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        card, names = step.card_of(state), _aimed(state, step)
        for how in _ways_to_fire(state, card.gun) if card.gun and card.gun.rate > 1 else ():
            why_not = cannot_strike(state, fighter, step) or (
                'First add targets, with "aim".' if not names else ""
            )
            note = (
                _terms(state, fighter, card, burst(state, fighter, card.gun, names, how))
                if card.gun and names
                else ""
            )
            yield self.option(why_not, note, choice=how)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        card, names = step.card_of(tx.state), _aimed(tx.state, step)
        if not (card.gun and names):
            raise Refused('First add targets, with "aim".')
        fired = burst(tx.state, fighter, card.gun, names, command.choice)
        terms = _terms(tx.state, fighter, card, fired).partition(":")[0]
        if commit(tx, step, f"{step.who} fires {command.choice} at {', '.join(names)}: {terms}."):
            tx.put(tx[step.who].counting(FIRED, fired.bullets, about=card.gun.key))
            called, shares = called_at(fighter, card), zip(names, fired.shares, strict=True)
            tx.push(
                *(
                    Hit(step.who, name, card.key, called, share, fired.spared)
                    for name, share in shares
                )
            )


class _Handling(Action[CardTurn]):
    """It takes the place of the card's action."""

    def finish(self, tx: Transaction, fighter: Fighter, step: CardTurn, what: str) -> None:
        tx.swap(step.finished(what))
        tx.tell(
            "note",
            combos.broken(tx, tx.put(fighter), willingly=True),
            f"{fighter.name} has {what}.",
        )


class Reload(_Handling):
    verb, key = "reload", "L"
    pressing = True
    help = "In place of the card's action: fill the gun in hand."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        gun = arms.in_hand(state.rules, fighter)
        if gun and fighter.tally(FIRED, gun.key):
            yield self.option(step.cannot_act(fighter), f"{arms.bullets(fighter, gun)} left")

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        self.finish(tx, fighter.noting(Status(FIRED, about=fighter.held)), step, "reloaded")


class Draw(_Handling):
    verb, key, usage = "draw", "d", "WEAPON"
    help = "In place of the card's action: take another weapon in hand."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        for key in dict.fromkeys(fighter.gear):
            if key != fighter.held:
                yield self.option(step.cannot_act(fighter), spoken(key), choice=spoken(key))

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        self.finish(
            tx, replace(fighter, held=as_key(command.choice)), step, f"drawn the {command.choice}"
        )


class Stow(_Handling):
    verb, key, rare = "stow", "W", True
    help = "In place of the card's action: put the weapon away, to punch again."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        if fighter.held:
            yield self.option(step.cannot_act(fighter), free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        self.finish(tx, replace(fighter, held=""), step, f"put away the {spoken(fighter.held)}")
