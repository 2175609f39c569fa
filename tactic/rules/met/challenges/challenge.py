"""A challenge, in reading order: sealed throws, ties, retests and cancels, and the lost bids."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status, bookkeeping
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, count, spoken, titled
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.equipment import maneuvers
from tactic.rules.everyman.hooks import everyman_hooks
from tactic.rules.met import traits
from tactic.rules.met.challenges import hands, terms
from tactic.rules.met.challenges.hands import BOMB, DRAWN, HANDS, LOST, WITH_BOMB, WON
from tactic.rules.met.challenges.terms import (
    ABILITY,
    DECLARES,
    MIGHT,
    OVERBID,
    THE_TABLE,
    Corner,
    Terms,
)
from tactic.rules.met.traits import BIDS, PHYSICAL

# Notes: the sealed hand, and that the engine is to throw for this fighter.
HAND, AT_RANDOM = bookkeeping("hand"), bookkeeping("at random")
RANDOM, RANDOM_FOR_NOW, RELENT = "random", "random this cycle", "relent"


@record
class Stakes(Step):
    """What hangs on a challenge. It lies just under it, and is told the challenger's `result`."""

    who: str
    result: str


@record
class Contest(Step):
    terms: Terms

    def fighters(self) -> Sequence[str]:
        return [corner.name for corner in (self.terms.ours, self.terms.theirs) if corner.name]


@record
class Throw(Contest):
    """`table` is the table's hand, if the Storyteller gave it. After the `last`, nobody retests."""

    NAME = "throw"

    table: str = ""
    last: bool = False

    @property
    def first(self) -> bool:
        return not (self.terms.ours.used or self.terms.theirs.used)

    def conceded(self, state: State) -> bool:
        """Say whether the defender has relented, or has to."""
        if not self.terms.theirs.name:
            return False
        defender = state.fighters[self.terms.theirs.name]
        return bool(defender.tally(HAND, RELENT)) or not terms.can_contest(
            state, defender, self.terms.category
        )

    def waiting(self, state: State) -> Sequence[str]:
        names = []
        for corner in (self.terms.ours, self.terms.theirs):
            fighter = state.fighters.get(corner.name)
            if fighter and not (fighter.note(AT_RANDOM) or fighter.note(HAND)):
                names.append(corner.name)
        over = names and (state.fighters[self.terms.ours.name].out or self.conceded(state))
        return () if over else names

    def question(self, state: State, fighter: Fighter) -> Question:
        what = f"{self.terms.ours.name} {self.terms.about}."
        text = what if self.first else f"Retest: {what}"
        return Question("reaction", text, "throw", RANDOM, topic="throw", always=("throw", RANDOM))

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return everyman_hooks(state).asked_at(self)

    def run(self, tx: Transaction) -> None:
        state, ours, theirs = tx.state, self.terms.ours, self.terms.theirs
        if tx[ours.name].out:
            conclude(tx, self.terms, LOST, bids_lost=False)
            return
        if self.conceded(state):
            gives = "relents" if tx[theirs.name].tally(HAND, RELENT) else "cannot contest it"
            tx.tell("relent", tx[theirs.name], f"{theirs.name} {gives}.")
            conclude(tx, self.terms, WON, bids_lost=False)
            return
        mine, other = self._shown(tx, ours), self._shown(tx, theirs)
        text = f"{ours.name} throws {mine}, {theirs.name or THE_TABLE} {other}"
        if not (result := hands.outcome(mine, other)):
            result, why = terms.tie(state, self.terms), self._tie_broken_by(state)
            text += f". A tie, {why}"
        winner = ours.name if result == WON else theirs.name or THE_TABLE
        # A draw with the table grasps the edge of a leap. Anything else has to be won.
        drawn = "barely made" if ours.roll == "leap" else "neither wins"
        ending = drawn if result == DRAWN else f"{winner} wins"
        target: dict[str, Any] = {"target": theirs.name} if theirs.name else {}
        tx.tell(
            "throw",
            tx[ours.name],
            f"{text}: {ending}.",
            hands=[mine, other],
            result=result,
            **target,
        )
        if self.last:
            conclude(tx, self.terms, result)
        else:
            offer_retests(tx, self.terms, result)

    def _shown(self, tx: Transaction, corner: Corner) -> str:
        if not corner.name:
            return self.table or at_random(tx, HANDS)
        fighter = tx[corner.name]
        if chosen := fighter.note(HAND):
            tx.put(fighter.forgetting(HAND))
            if chosen.about != RANDOM:
                return chosen.about
        return at_random(
            tx, WITH_BOMB if traits.edges(tx.rules, fighter, self.terms.category).bomb else HANDS
        )

    def _tie_broken_by(self, state: State) -> str:
        corners = self.terms.ours, self.terms.theirs
        hurt = [corner.name for corner in corners if terms.loses_ties(state, corner)]
        if len(hurt) == 1:
            return f"which {hurt[0]} is too hurt to win"
        ours, theirs = (terms.declared(state, self.terms, corner) for corner in corners)
        return f"{count(ours, 'Trait')} to {theirs}"


def at_random(tx: Transaction, among: tuple[str, ...]) -> str:
    """Pick one of three by a die: 1 to 3 is the first, 4 to 6 the second, and 7 to 9 the third."""
    while (face := tx.roll(1)[0]) == 10:
        pass
    return among[(face - 1) // 3]


@per_fighter
def _throws(
    rules: Rules, fighter: Fighter, action: Action[Any], category: str
) -> tuple[Option, ...]:
    def hand(choice: str, key: str, note: str, why_not: str = "", label: str = "") -> Option:
        return replace(action.option(why_not, note, choice=choice, label=label), key=key)

    bomb = traits.edges(rules, fighter, category).bomb
    return (
        hand("rock", "r", "beats scissors"),
        hand("paper", "p", "beats rock"),
        hand("scissors", "s", "beats paper: and the Bomb"),
        *([hand(BOMB, "b", "beats two: rock and paper", label="The Bomb")] if bomb else []),
        hand(RANDOM, "a", "", label="At random"),
        hand(RANDOM_FOR_NOW, "A", "", label="Random all cycle"),
    )


class ThrowHand(Action[Throw]):
    verb, usage = "throw", "rock|paper|scissors|bomb|random"
    help = "In a challenge: throw a hand, unseen until both are in. A tie goes to more Traits."

    def options(self, state: State, fighter: Fighter, step: Throw) -> Iterable[Option]:
        options = _throws(state.rules, fighter, self, step.terms.category)
        lent = state.waiving and BOMB not in [option.choice for option in options]
        return (*options, self.option(choice=BOMB)) if lent else options

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        why = "The Bomb takes Spirit Strength, Potence or that power, and a Physical Challenge."
        return why * (as_key(choice) in (BOMB, "the_bomb"))

    def perform(self, tx: Transaction, fighter: Fighter, step: Throw, command: Command) -> None:
        if command.choice == RANDOM_FOR_NOW:
            tx.put(fighter.noting(Status(AT_RANDOM, tx.state.schedule.cycle)))
        else:
            tx.put(fighter.noting(Status(HAND, amount=1, about=command.choice)))


class Relent(Action[Throw]):
    verb, key = "relent", "y"
    help = "When challenged: give way before any throw. The challenge is lost, but no Trait is."

    def options(self, state: State, fighter: Fighter, step: Throw) -> Iterable[Option]:
        if (
            fighter.name == step.terms.theirs.name
            and step.first
            and state.rules.flag("challenge.relenting")
        ):
            yield self.option(note="keep the Trait")

    def perform(self, tx: Transaction, fighter: Fighter, step: Throw, command: Command) -> None:
        tx.put(fighter.noting(Status(HAND, amount=1, about=RELENT)))


class Bid(Action[Step]):
    verb, key, usage = "bid", "i", "strength|dexterity|stamina"
    help = (
        "At any moment: choose the kind of Physical Trait to bid from now on. It starts as Stamina."
    )

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        if isinstance(step, Contest) and step.terms.category != PHYSICAL:
            return
        for kind in traits.bid_order(fighter, PHYSICAL):
            left = traits.left(state.rules, fighter, kind)
            why_not = f"{fighter.name} has no {titled(kind)} Trait left." if not left else ""
            yield self.option(why_not, f"{titled(kind)}: {left} left", choice=kind, free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Step, command: Command) -> None:
        tx.put(fighter.forgetting(BIDS).noting(Status(BIDS, about=command.choice)))
        tx.tell(
            "orders", fighter, f"{fighter.name} bids {titled(command.choice)} first.", secret=True
        )


class Understate(Action[Throw]):
    verb, key, takes, label = "declare", "d", "text", "Declare fewer"
    help = "Before throwing: declare fewer Traits than you have, should this challenge be tied."

    def options(self, state: State, fighter: Fighter, step: Throw) -> Iterable[Option]:
        now = terms.declared(state, step.terms, step.terms.corner(fighter.name))
        return (self.option(note=f"now {now}", free=True),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Throw, command: Command) -> None:
        most = terms.most_declared(tx.state, step.terms, step.terms.corner(fighter.name))
        if not (
            command.target.isdecimal() and len(command.target) < 9 and int(command.target) <= most
        ):
            raise Refused(f"{fighter.name} can declare 0 to {most} Traits.")
        tx.put(fighter.noting(Status(DECLARES, amount=int(command.target))))


def _sources(state: State, agreed: Terms, corner: Corner, overbids: bool) -> list[str]:
    """List the retests that are open, in the order in which it makes sense to use them."""
    fighter = state.fighters[corner.name]
    found = terms.free_retests(state, agreed, corner)
    if ABILITY not in corner.used and traits.levels(fighter, corner.abilities):
        found.insert(0, ABILITY)
    return (
        found
        + ([OVERBID] if overbids else [])
        + ([MIGHT] if traits.edges(state.rules, fighter, agreed.category).might else [])
    )


def offer_retests(tx: Transaction, agreed: Terms, result: str) -> None:
    loser = agreed.theirs if result == WON else agreed.ours
    overbids = bool(loser.name) and terms.can_overbid(tx.state, agreed, loser)
    if loser.name and _sources(tx.state, agreed, loser, overbids):
        tx.push(Retest(agreed, result, overbids))
    else:
        conclude(tx, agreed, result)


@record
class Retest(Contest):
    """Whoever did not get their way may ask for another throw. `overbids` says if they can so."""

    NAME = "retest"

    result: str
    overbids: bool

    @property
    def loser(self) -> Corner:
        return self.terms.theirs if self.result == WON else self.terms.ours

    def sources(self, state: State) -> list[str]:
        return _sources(state, self.terms, self.loser, self.overbids)

    def waiting(self, state: State) -> Sequence[str]:
        return () if state.fighters[self.loser.name].out else (self.loser.name,)

    def question(self, state: State, fighter: Fighter) -> Question:
        sources, safe = self.sources(state), self.terms.static and self.result == DRAWN
        always = (
            ("retest", _choice(fighter, self.loser, sources[0])) if sources and not safe else None
        )
        free = bool(always) and sources[0] not in (ABILITY, OVERBID)
        text = (
            f"{fighter.name} has {'not won' if self.result == DRAWN else 'lost'} the throw. Retest?"
        )
        return Question("reaction", text, "accept", topic="retest", always=always, costless=free)

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return _RETESTING

    def run(self, tx: Transaction) -> None:
        conclude(tx, self.terms, self.result)


def _choice(fighter: Fighter, corner: Corner, source: str) -> str:
    return spoken(traits.next_level(fighter, corner.abilities) if source == ABILITY else source)


class AskForRetest(Action[Retest]):
    verb, usage = "retest", "[ABILITY|overbid|might|POWER]"
    help = (
        "After a lost throw: throw again. Each source works once in a challenge, and Might is last."
    )

    def options(self, state: State, fighter: Fighter, step: Retest) -> Iterable[Option]:
        risk = count(state.rules.number("retest.overbid_risk"), "more Trait")
        for source in step.sources(state):
            choice = _choice(fighter, step.loser, source)
            if source == ABILITY:
                note = f"{traits.levels(fighter, step.loser.abilities)} left, and this spends one"
            else:
                note = {OVERBID: f"risks {risk}", MIGHT: "free: and nobody retests after it"}.get(
                    source, "free"
                )
            label = f"Retest: {rows.name_of(state.rules, as_key(choice))}"
            yield self.option(note=note, choice=choice, label=label)
        if terms.is_beset(state, fighter) and (
            why_not := maneuvers.missing(state.rules, fighter, terms.TACTICS)
        ):
            yield self.option(why_not, choice=spoken(terms.TACTICS))

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        times = f"{state.rules.fraction('retest.overbid_times'):g}"
        why = (
            f"An overbid takes {times} times the opponent's Traits, and works once in a challenge."
        )
        return why * (as_key(choice) == OVERBID)

    def perform(self, tx: Transaction, fighter: Fighter, step: Retest, command: Command) -> None:
        key, corner = as_key(command.choice), step.loser
        source = ABILITY if key in corner.abilities else key
        risk = corner.risk + tx.rules.number("retest.overbid_risk") * (source == OVERBID)
        corner = replace(corner, used=(*corner.used, source), risk=risk)
        agreed = (
            replace(step.terms, theirs=corner)
            if step.result == WON
            else replace(step.terms, ours=corner)
        )
        text = "overbids" if source == OVERBID else f"retests with {rows.name_of(tx.rules, key)}"
        tx.tell("retest", fighter, f"{fighter.name} {text}.", source=spoken(key))
        if source != ABILITY:
            tx.swap(Throw(agreed, last=source == MIGHT))
            return
        tx.put(fighter.counting(traits.SPENT, 1, about=key))
        other = agreed.facing(fighter.name)
        opposed = (
            other.name
            and tx.rules.flag("retest.cancels")
            and traits.levels(tx[other.name], other.abilities)
        )
        tx.swap(Cancel(agreed, step.result) if opposed else Throw(agreed))


@record
class Cancel(Contest):
    """The other side may answer an Ability with a level of their own."""

    NAME = "cancel retest"

    result: str

    @property
    def winner(self) -> Corner:
        return self.terms.ours if self.result == WON else self.terms.theirs

    def waiting(self, state: State) -> Sequence[str]:
        return () if state.fighters[self.winner.name].out else (self.winner.name,)

    def question(self, state: State, fighter: Fighter) -> Question:
        text = f"{self.terms.facing(fighter.name).name} wants a retest. Cancel it?"
        able = traits.levels(fighter, self.winner.abilities)
        return Question(
            "reaction", text, "accept", topic="cancel", always=("cancel", "") if able else None
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return _CANCELLING

    def run(self, tx: Transaction) -> None:
        tx.push(Throw(self.terms))


class CancelRetest(Action[Cancel]):
    verb, key, label = "cancel", "c", "Cancel it"
    help = "Spend a level of your own Ability to cancel the opponent's Ability retest."

    def options(self, state: State, fighter: Fighter, step: Cancel) -> Iterable[Option]:
        if ability := traits.next_level(fighter, step.winner.abilities):
            yield self.option(
                note=f"{titled(ability)}: {traits.levels(fighter, step.winner.abilities)} left"
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: Cancel, command: Command) -> None:
        ability = traits.next_level(fighter, step.winner.abilities)
        tx.put(fighter.counting(traits.SPENT, 1, about=ability))
        tx.tell("cancel", fighter, f"{fighter.name} cancels it with {titled(ability)}.")
        tx.swap()
        offer_retests(tx, step.terms, step.result)


class Accept(Action[Contest]):
    verb, key, label = "accept", "e", "Let it be"
    help = "Make no retest, or do not cancel one."
    _plain: ClassVar[tuple[Option, ...]] = (Option("accept", label="Let it be"),)

    def options(self, state: State, fighter: Fighter, step: Contest) -> Iterable[Option]:
        return self._plain

    def perform(self, tx: Transaction, fighter: Fighter, step: Contest, command: Command) -> None:
        tx.swap()
        step.run(tx)


def conclude(tx: Transaction, agreed: Terms, result: str, *, bids_lost: bool = True) -> None:
    """End a challenge, and take the bid of whoever did not win.

    Nothing is bid against the table.
    """
    for corner, wins in ((agreed.ours, result == WON), (agreed.theirs, result == LOST)):
        if not corner.name:
            continue
        fighter = tx[corner.name]
        if fighter.note(HAND) or fighter.note(DECLARES):
            fighter = tx.put(fighter.forgetting(HAND).forgetting(DECLARES))
        if bids_lost and not (wins or agreed.static):
            order = traits.bid_order(fighter, agreed.category, corner.bids)
            traits.lose(tx, corner.name, order, traits.plight(tx.rules, fighter)[0] + corner.risk)
    stakes = tx.stack[-1]
    if isinstance(stakes, Stakes) and stakes.who == agreed.ours.name and not stakes.result:
        tx.stack[-1] = replace(stakes, result=result)


ACCEPT = Accept()
_RETESTING: tuple[Action[Any], ...] = (AskForRetest(), ACCEPT)
_CANCELLING: tuple[Action[Any], ...] = (CancelRetest(), ACCEPT)
ANSWERS = (*_RETESTING, *_CANCELLING)
