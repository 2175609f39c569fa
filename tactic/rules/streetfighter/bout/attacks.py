"""Aiming a card: at one fighter, down a straight line, or at all who stand around a path."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Aim, Command, Forecast, Light, Option, Preview
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.words import as_key, count
from tactic.rules.common.targeting import Targets, out_of_reach
from tactic.rules.common.walking import Walk, burn
from tactic.rules.streetfighter.bout import commitment, harm
from tactic.rules.streetfighter.bout.blow import Blow, forecast, out_of_line
from tactic.rules.streetfighter.bout.hit import FollowThrough, Hit, against_answers, throwing_range
from tactic.rules.streetfighter.bout.moves import straight_way
from tactic.rules.streetfighter.bout.turn import CardTurn, begins
from tactic.rules.streetfighter.deck import arms, facing
from tactic.rules.streetfighter.deck.cards import Card, card_for
from tactic.rules.streetfighter.deck.marks import CALLED, FIRED, GROPING, ROOTED, UNSEEN


def called_at(fighter: Fighter, card: Card) -> str:
    note = fighter.note(CALLED)
    return note.about if note and "around" not in card.effects else ""


def around(state: State, fighter: Fighter, cell: int, others: Iterable[Fighter]) -> list[Fighter]:
    """List those still in the fight whom a sweep from this cell reaches, friends included."""
    reach = state.rules.number("damage.reach")
    return [
        other
        for other in others
        if other.name != fighter.name and not (other.out or other.gone)
        if not out_of_reach(state.board, cell, other.at, reach, close=True)
    ]


class Strikes(Targets):
    """A straight card that has not moved yet has a `run_up` of steps to charge with."""

    def __init__(
        self, state: State, fighter: Fighter, card: Card, step: CardTurn | None = None
    ) -> None:
        charges = "straight" in card.effects and "around" not in card.effects
        self.run_up = step.steps_left(state) if step and charges and not fighter.note(ROOTED) else 0
        self.start = step.start if step and charges else fighter.at
        close = "projectile" not in card.effects
        super().__init__(state, fighter, card.reach + int(self.run_up), close=close)
        self.card, self.bound = card, step is not None

    def charge(self, target: Fighter) -> list[int]:
        """List the cells that the attacker has to cross before striking the target.

        Raises Refused if no straight line leads there.
        """
        state, here, grid = self.state, self.fighter.at, self.state.board.grid
        if (
            self.start != here
            and not any(here in line for line in grid.lines(self.start, target.at))
            and not state.waiving
        ):
            raise Refused(f"{self.card.name} goes in a straight line, and {target.name} is off it.")
        if not self.run_up or grid.distance(here, target.at) <= self.card.reach:
            return []
        taken = {other.at for other in state.others_seen_by(self.fighter)}
        for line in grid.lines(here, target.at):
            end = next(
                (
                    cell
                    for cell in line
                    if not out_of_reach(state.board, cell, target.at, self.card.reach, close=True)
                ),
                None,
            )
            if end is not None and (way := straight_way(state, here, end, self.run_up, taken)):
                return way
        if state.waiving:
            return []
        raise Refused(f"{self.card.name} has no clear, straight line to {target.name}.")

    def check(self, target: Fighter) -> None:
        super().check(target)
        if self.state.waiving:
            return
        fighter, aimed = self.fighter, "around" not in self.card.effects
        if why_not := out_of_line(fighter, target, self.card):
            raise Refused(
                why_not
                + (
                    ' "redirect" waits for the end of the round, and hits.'
                    if "High" in why_not
                    else ""
                )
            )
        named = facing.named_target(self.state, fighter) if self.bound and aimed else None
        if named and named.name != target.name:
            raise Refused(f"{fighter.name} named {named.name} as the target.")
        if aimed and (senses := fighter.condition(GROPING)):
            sneak, far = (
                target.condition(UNSEEN),
                self.state.board.grid.distance(fighter.at, target.at) > 1,
            )
            if (sneak and sneak.amount > senses.amount) or (far and not senses.amount):
                raise Refused(f"{fighter.name} cannot find {target.name} in the dark.")
        self.charge(target)

    def blow(self, target: Fighter) -> Blow:
        way = self.charge(target)
        fighter = replace(self.fighter, at=way[-1]) if way else self.fighter
        return Blow(self.state, fighter, target, self.card, called_at(fighter, self.card))

    def forecast(self, target: Fighter) -> Forecast:
        return forecast(self.blow(target))

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        return against_answers(self.blow(self.victim(cell)))

    def describe(self, target: Fighter) -> str:
        blow, card = self.blow(target), self.card
        how = (
            [f"into a {blow.guard.name}"]
            if blow.guard
            else (["in the back, for Honor"] if blow.behind else [])
        )
        how += [f"at the {blow.called}"] if blow.called else []
        more = (
            [f"throws {count(throwing_range(self.fighter, card), 'cell')}"]
            if "throws" in card.effects
            else []
        )
        more += [
            f"knocks back to {self.state.board.grid.name(cell)}"
            for cell in self._knockback(blow)[-1:]
        ]
        if not blow.aimed:
            others = around(
                self.state, self.fighter, self.fighter.at, self.state.others_seen_by(self.fighter)
            )
            more += [f"also hits {other.name}" for other in others if other.name != target.name]
        what = ", ".join((f"{card.name} at {target.name}", *how))
        return f"{what}: {', '.join((blow.damage(blow.guard).summary, *more))}."

    def _knockback(self, blow: Blow) -> list[int]:
        taken = {other.at for other in self.state.others_seen_by(self.fighter)}
        return harm.away(
            self.state.board, blow.attacker.at, blow.target.at, self.card.maneuver.knockback, taken
        )

    def preview(self, cell: int) -> Preview:
        preview, blow = super().preview(cell), self.blow(self.victim(cell))
        grid, here = self.state.board.grid, self.fighter.at
        if not blow.aimed:
            shown = list(filter(self.state.board.walkable, grid.within(here, self.card.reach)))
        else:
            shown = grid.lines(here, cell)[0] if blow.projectile else self.charge(blow.target)
        friends = not blow.aimed and any(
            other.side == self.fighter.side
            for other in around(
                self.state, self.fighter, here, self.state.others_seen_by(self.fighter)
            )
        )
        return replace(preview, path=(*shown, *self._knockback(blow)), risky=friends)


def cannot_strike(state: State, fighter: Fighter, step: CardTurn) -> str:
    card = step.card_of(state)
    if why_not := step.cannot_act(fighter) or (
        f"{card.name} is no attack." if not card.damage else ""
    ):
        return why_not
    empty = card.gun and not arms.bullets(fighter, card.gun)
    return (
        card.why_not
        or commitment.cannot_pay(fighter, card)
        or ("The gun is empty." if empty else "")
    )


def commit(tx: Transaction, step: CardTurn, text: str, target: str = "") -> bool:
    """Turn the card over, pay for it and log the attack. Return False if it came to nothing."""
    if not begins(tx, step):
        return False
    card = step.card_of(tx.state)
    tx.swap(step.finished("attacked"))
    fighter = tx.reveal(commitment.pay(tx, step.who, card))
    about: dict[str, Any] = {"target": tx.reveal(tx[target]).name} if target else {}
    tx.tell("attack", fighter, text, weapon=card.key, **about)
    return True


class Attack(Action[CardTurn]):
    verb, key, takes, quick = "attack", "a", "fighter", True
    help = "Strike, grab or shoot with the card played. Its cost is paid now."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return (self.option(cannot_strike(state, fighter, step), step.card_of(state).name),)

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        return 'The card decides the attack, so leave out "with".' if as_key(choice) else ""

    def aim(self, state: State, fighter: Fighter, step: CardTurn, choice: str) -> Strikes:
        card = step.card_of(state)
        return Strikes(
            state, fighter, card if card.damage else card_for(state.rules, fighter, "strong"), step
        )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        strikes = self.aim(tx.state, fighter, step, "")
        target = strikes.victim(target_cell(tx.state, fighter, command.target, "fighter"))
        card, way, blow = strikes.card, strikes.charge(target), strikes.blow(target)
        how = (
            f", into a {blow.guard.name}"
            if blow.guard
            else (", from behind" if blow.behind else "")
        )
        if not commit(
            tx,
            replace(step, card=card.key),
            f"{step.who} attacks {target.name} with {card.name}{how}.",
            target.name,
        ):
            return
        if not blow.aimed:
            tx.push(Sweep(step.who, card.key, (), 1))
            return
        if card.gun:
            tx.put(tx[step.who].counting(FIRED, 1, about=card.gun.key))
        if way and not advance(tx, step.who, way):
            return
        rebound = (
            [Rebound(step.who, target.name, card.maneuver.rebound)] if card.maneuver.rebound else []
        )
        tx.push(Hit(step.who, target.name, card.key, blow.called), *rebound)


def advance(tx: Transaction, name: str, way: list[int]) -> bool:
    """Move a fighter along a path, and return False if somebody unseen was in the way."""
    board = tx.state.board
    lurker = next(filter(None, map(tx.state.occupant, way)), None)
    if way := way[: way.index(lurker.at)] if lurker else way:
        names = [board.grid.name(cell) for cell in way]
        fighter = tx.put(replace(tx[name], at=way[-1]))
        tx.tell("move", fighter, f"{name} moves to {names[-1]}.", path=names, cost=len(way))
        burn(tx, fighter, sum(board.terrain(cell).kind == "fire" for cell in way))
    if lurker:
        tx.reveal(lurker)
    return lurker is None


@record
class Rebound(FollowThrough):
    NAME = "rebound"

    attacker: str
    target: str
    cells: int

    def run(self, tx: Transaction) -> None:
        fighter, start, board = tx[self.attacker], tx[self.target].at, tx.state.board
        more = self.cells - board.grid.distance(start, fighter.at)
        if not fighter.out and more > 0:
            harm.shove(
                tx,
                fighter,
                harm.away(board, start, fighter.at, more, harm.occupied(tx.state)),
                "bounces back",
            )


@record
class Sweep(FollowThrough):
    """A test on every neighbour, `left` times, each after a step along `path` if that is free."""

    NAME = "sweep"

    who: str
    card: str
    path: tuple[int, ...]
    left: int

    def run(self, tx: Transaction) -> None:
        path = self.path
        if path and not tx[self.who].out and not tx.state.occupant(path[0]):
            advance(tx, self.who, [path[0]])
            path = path[1:]
        fighter = tx[self.who]
        if fighter.out:
            return
        victims = around(tx.state, fighter, fighter.at, tx.state.fighters.values())
        again = [replace(self, path=path, left=self.left - 1)] if self.left > 1 else []
        tx.push(*(Hit(self.who, other.name, self.card) for other in victims), *again)


class Spins(Aim):
    """The way may lead through enemies, since each hit drives them back along it."""

    def __init__(self, state: State, fighter: Fighter, step: CardTurn) -> None:
        self.state, self.fighter, self.card = state, fighter, step.card_of(state)
        self.budget = step.steps_left(state)

    @cached_property
    def ways(self) -> dict[int, list[int]]:
        state, here = self.state, self.fighter.at
        cells = state.board.grid.within(here, min(int(self.budget), 30))
        ways = {
            cell: way
            for cell in cells
            if (way := straight_way(state, here, cell, self.budget, set()))
        }
        if "straight" in self.card.effects:
            return ways
        walk = Walk(state, self.fighter, self.budget, whole=False)
        return {cell: walk.path(cell) for cell in walk.costs} | ways

    def victims(self, cell: int) -> list[Fighter]:
        others = self.state.others_seen_by(self.fighter)
        found: dict[str, Fighter] = {}
        for each in self.ways[cell]:
            found |= {other.name: other for other in around(self.state, self.fighter, each, others)}
        return [
            other for other in found.values() if not out_of_line(self.fighter, other, self.card)
        ]

    def struck(self, cell: int) -> str:
        return self.victims(cell)[0].name

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        return against_answers(Blow(self.state, self.fighter, self.victims(cell)[0], self.card))

    def targets(self) -> list[int]:
        return sorted(self.ways)

    def lights(self) -> Mapping[int, Light]:
        return {
            c: Light("reach" if self.victims(c) else "move", str(len(way)))
            for c, way in self.ways.items()
        }

    def preview(self, cell: int) -> Preview:
        name = self.state.board.grid.name(cell)
        if cell not in self.ways:
            line = " in a clear, straight line" if "straight" in self.card.effects else ""
            raise Refused(f"{self.card.name} moves {count(self.budget, 'step')}{line}.")
        victims, way = self.victims(cell), self.ways[cell]
        whom = ", ".join(other.name for other in victims) or "nobody"
        text = f"{self.card.name} to {name}: {count(len(way), 'sweep')}, at {whom}."
        odds = forecast(Blow(self.state, self.fighter, victims[0], self.card)) if victims else None
        odds = odds and replace(odds, workings=("For each sweep that reaches", *odds.workings))
        return Preview(
            name, text, tuple(way), any(f.side == self.fighter.side for f in victims), odds
        )


class Spin(Action[CardTurn]):
    verb, key, takes = "spin", "s", "cell"
    help = "With a spinning card: move, and hit every neighbour at each step. Friends are hit too."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        if "spins" in step.card_of(state).effects:
            why_not = cannot_strike(state, fighter, step) or step.cannot_move(state, fighter)
            yield self.option(why_not, count(step.steps_left(state), "step"))

    def aim(self, state: State, fighter: Fighter, step: CardTurn, choice: str) -> Spins:
        return Spins(state, fighter, step)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        aim = self.aim(tx.state, fighter, step, "")
        preview = aim.preview(target_cell(tx.state, fighter, command.target))
        if commit(tx, step, f"{step.who} spins towards {preview.target} with {aim.card.name}."):
            tx.push(Sweep(step.who, step.card, preview.path, len(preview.path)))
