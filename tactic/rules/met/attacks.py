"""An attack: declaring it, and what comes of winning it."""

from collections.abc import Iterable, Mapping

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Forecast, Option, Series
from tactic.core.engine.state import Delayed, Fighter, State, Status, bookkeeping
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, count, spoken
from tactic.rules.common.fighter_cache import usually_per_fighter
from tactic.rules.common.targeting import Targets
from tactic.rules.everyman import body, disguise, in_force, triggers
from tactic.rules.everyman.equipment import arms, holding, maneuvers
from tactic.rules.everyman.equipment.rake import LeapingRake, Rakes
from tactic.rules.everyman.equipment.reach import ranges, refuse_if_barred
from tactic.rules.everyman.turn import Turn, pay
from tactic.rules.everyman.weapons import Weapon, means_of, off_hand
from tactic.rules.met import pack, traits, wounds
from tactic.rules.met.blows import against_retests, facts_for, figures, forecast, harm_of, terms_of
from tactic.rules.met.challenges import terms
from tactic.rules.met.challenges.challenge import Stakes, Throw
from tactic.rules.met.challenges.hands import WON
from tactic.rules.met.challenges.terms import Corner, Terms
from tactic.rules.met.traits import PHYSICAL, SOCIAL

# A condition that goes with a Lockjaw's hold, and a note of the first weapon of a Full Attack.
IN_JAWS, FIRST_BLOW = "in jaws", bookkeeping("first blow")
TWO_WEAPONS = "Full Attack"
# A menu offers a whole Full Attack on so many targets.
_TARGETS = 3


class Strikes(Targets):
    def __init__(self, state: State, fighter: Fighter, weapon: Weapon) -> None:
        near, furthest = ranges(state, in_force.situated(state, fighter), weapon)
        super().__init__(state, fighter, furthest, close=weapon.close, near=near)
        self.weapon = weapon

    def check(self, target: Fighter) -> None:
        super().check(target)
        refuse_if_barred(self.state, self.fighter, self.weapon, target)
        pack.refuse_to_disrupt(self.state, self.fighter, self.weapon, target)

    def lenders(self, target: Fighter) -> list[str]:
        """List the rest of the mob, if it is one."""
        return []

    def forecast(self, target: Fighter) -> Forecast:
        return forecast(self.state, self.fighter, target, self.weapon, self.lenders(target))

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        target = self.victim(cell)
        return against_retests(self.state, self.fighter, target, self.weapon, self.lenders(target))

    def describe(self, target: Fighter) -> str:
        ally = " (an ally!)" if target.side == self.fighter.side else ""
        effect = does(self.state.rules, self.weapon)
        return f"Attack {target.name}{ally} with {self.weapon.name}: {effect}."


EFFECTS = {
    **maneuvers.EFFECTS,
    "gnarl": "tears off armor, or else Stamina",
    "evade": "avoids all harm for a round",
}


def does(rules: Rules, weapon: Weapon) -> str:
    bonus, levels, type = figures(rules, weapon)
    parts = ([f"{levels} {type}"] if levels else []) + ([f"{bonus:+d} on ties"] if bonus else [])
    return ", ".join(parts + ([EFFECTS.get(weapon.effect, "")] if weapon.effect else []))


@usually_per_fighter
def weapon_options(
    state: State, fighter: Fighter, action: Action[Turn], spent: str
) -> tuple[Option, ...]:
    options = []
    for weapon in arms.weapons_of(state, fighter):
        span = f"{'reach' if weapon.close else 'range'} {ranges(state, fighter, weapon)[0]}"
        why_not, note = (
            spent or arms.unusable(state, fighter, weapon),
            f"{does(state.rules, weapon)}, {span}",
        )
        options.append(
            action.option(why_not, note, choice=spoken(weapon.key), label=weapon.name.capitalize())
        )
    return tuple(options)


def cannot_bid(state: State, fighter: Fighter) -> str:
    return (
        ""
        if traits.current(state.rules, fighter, PHYSICAL)
        else f"{fighter.name} has no Physical Trait left to bid."
    )


class Attack(Action[Turn]):
    verb, key, takes, usage, quick = "attack", "a", "fighter", "[with WEAPON]", True
    help = "A Physical Challenge, with a weapon or a maneuver. Takes the attack half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        spent = step.cannot_pay(state, fighter, "attack") or cannot_bid(state, fighter)
        options = weapon_options(state, in_force.situated(state, fighter), self, spent)
        if step.move_spent != TWO_WEAPONS:
            return options
        first = fighter.note(FIRST_BLOW)
        hands = [fighter.held, off_hand(fighter)]
        hands = hands[1:] if first and first.about == hands[0] else hands[:1] if first else hands
        why_not = "A Full Attack is one attack with each weapon in hand."
        return sorted(
            (
                o if as_key(o.choice) in hands else replace(o, why_not=o.why_not or why_not)
                for o in options
            ),
            key=lambda option: bool(option.why_not),
        )

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        if as_key(choice) not in state.rules.rows("maneuvers"):
            return ""
        weapon = means_of(state, fighter, as_key(choice))
        other = {
            "rake": 'Use "rake CELL".',
            "evade": 'Use "evade".',
            "tactics": 'It works by itself, in a "mob".',
        }
        return maneuvers.missing(state.rules, fighter, weapon.key) or other.get(weapon.effect, "")

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Strikes:
        return Strikes(state, fighter, means_of(state, fighter, as_key(choice)))

    def series(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Series]:
        if step.move_spent != TWO_WEAPONS or fighter.note(FIRST_BLOW):
            return
        hands = [spoken(key) for key in (fighter.held, off_hand(fighter))]
        usable = {o.choice for o in self.offered(state, fighter, step) if not o.why_not}
        aims = [self.aim(state, fighter, step, key) for key in hands if key in usable]
        for cell in aims[0].targets()[:_TARGETS] if len(aims) == 2 else ():
            if cell in aims[1].targets():
                name = aims[0].victim(cell).name
                blows = tuple(Command(fighter.name, self.verb, key, name) for key in hands)
                yield Series(blows, f"Both weapons: {name}", " and ".join(hands), joined=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        strikes = self.aim(tx.state, fighter, step, command.choice)
        target = strikes.victim(target_cell(tx.state, fighter, command.target, "fighter"))
        full = step.move_spent == TWO_WEAPONS
        risk = tx.rules.number("full_attack.risk") if full else 0
        if full and not fighter.note(FIRST_BLOW):
            tx.put(
                fighter.noting(
                    Status(FIRST_BLOW, tx.state.schedule.cycle, about=strikes.weapon.key)
                )
            )
            tx.swap(replace(step))
        else:
            pay(tx, fighter, step, "attack", "attacked")
        begin(tx, fighter.name, target.name, strikes.weapon, risk)


class Full(Action[Turn]):
    verb, key, label = "full", "A", "Full Attack"
    counts_as = ("attack",)
    help = "With a weapon in each hand: give up the move, and attack once with each, risking more."

    def unavailable(self, fighter: Fighter) -> str:
        return 'A Full Attack takes a weapon in each hand: "draw" one with the off hand.'

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.held and off_hand(fighter):
            why_not = step.cannot_pay(state, fighter, "full") or body.no_hands(state.rules, fighter)
            yield self.option(why_not or cannot_bid(state, fighter), "two attacks")

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        pay(tx, fighter.forgetting(FIRST_BLOW), step, "move", TWO_WEAPONS)
        tx.tell("note", fighter, f"{fighter.name} makes a Full Attack, with both weapons.")


class _Rakes(Rakes):
    def victim(self, cell: int) -> Fighter:
        target = super().victim(cell)
        pack.refuse_to_disrupt(self.state, self.fighter, self._weapon, target)
        return target

    @property
    def _weapon(self) -> Weapon:
        return means_of(self.state, self.fighter, "leaping_rake")

    def weigh(self, cell: int) -> tuple[str, Forecast]:
        odds = forecast(self.state, self.fighter, self.victim(cell), self._weapon)
        return "burns a Dexterity Trait, and bids another", odds

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        return against_retests(self.state, self.fighter, self.victim(cell), self._weapon)


class Rake(LeapingRake):
    def hindrance(self, state: State, fighter: Fighter) -> str:
        needs = state.rules.number("maneuvers.leaping_rake.burns") + state.rules.number(
            "challenge.bid"
        )
        short = traits.left(state.rules, fighter, "dexterity") < needs
        return f"Leaping Rake takes {count(needs, 'Dexterity Trait')}." if short else ""

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Rakes:
        return _Rakes(state, fighter)

    def strike(self, tx: Transaction, fighter: Fighter, target: Fighter) -> None:
        burns = tx.rules.number("maneuvers.leaping_rake.burns")
        traits.lose(tx, fighter.name, ("dexterity",), burns, "burns")
        begin(tx, fighter.name, target.name, means_of(tx.state, fighter, "leaping_rake"))


def begin(tx: Transaction, name: str, target: str, weapon: Weapon, risk: int = 0) -> None:
    """Start an attack.

    A maneuver against a target whom the pack has mobbed first takes the pack's Social Challenge.
    """
    blow = Strike(name, target, weapon.key, risk=risk)
    if weapon.key == weapon.base or not pack.note_maneuver(tx, name, target, weapon):
        tx.push(blow)
        return
    social = terms.usual_abilities(tx.state, SOCIAL)
    about = f"works with the pack against {target}"
    text = f"A maneuver beside the mob takes a Social Challenge: {name} {about}."
    tx.tell("note", tx[name], text, target=target)
    tx.push(
        Throw(Terms(about, SOCIAL, Corner(name, social), Corner(target, social))),
        Teamwork(name, "", target, blow),
    )


@record
class Strike(Step):
    """One attack that is `free` or has been paid for. The `lenders` are the rest of a mob."""

    NAME = "met strike"

    attacker: str
    target: str
    weapon: str
    lenders: tuple[str, ...] = ()
    risk: int = 0
    free: bool = False

    def run(self, tx: Transaction) -> None:
        if tx[self.attacker].out or (self.free and cannot_bid(tx.state, tx[self.attacker])):
            return
        attacker, target = tx.reveal(tx[self.attacker]), tx.reveal(tx[self.target])
        weapon = means_of(tx.state, attacker, self.weapon)
        holding.free_limb(tx, attacker, weapon.limb, but=target.name)
        agreed = terms_of(tx.state, attacker, target, weapon, self.lenders, self.risk)
        tx.tell(
            "attack",
            attacker,
            f"{attacker.name} {agreed.about}.",
            target=target.name,
            weapon=weapon.name,
        )
        disguise.drop_for_weapon(tx, attacker, weapon.base)
        stakes = Blow(self.attacker, "", self.target, self.weapon, self.lenders)
        if in_force.is_exempt(tx.rules, target, "harm"):
            tx.push(replace(stakes, result=WON))
        else:
            tx.push(Throw(agreed), stakes)


@record
class Teamwork(Stakes):
    NAME = "pack tactics"

    target: str
    blow: Strike

    def run(self, tx: Transaction) -> None:
        if self.result == WON:
            pack.note_teamwork(tx, self.who, self.target)
            tx.push(self.blow)
        else:
            tx.tell("miss", tx[self.who], f"The pack is in {self.who}'s way.", target=self.target)


@record
class Blow(Stakes):
    NAME = "met blow"

    target: str
    weapon: str
    lenders: tuple[str, ...] = ()

    def run(self, tx: Transaction) -> None:
        attacker, target, rules = tx[self.who], tx[self.target], tx.rules
        weapon = means_of(tx.state, attacker, self.weapon)
        lenders = [tx[name] for name in self.lenders if name in tx.state.fighters]
        if in_force.is_exempt(tx.rules, target, "harm"):
            tx.tell("miss", attacker, f"{self.target} evades {self.who}.", target=self.target)
        elif self.result != WON:
            tx.tell("miss", attacker, f"{self.who} misses {self.target}.", target=self.target)
            for lender in lenders:
                traits.lose(
                    tx, lender.name, traits.bid_order(lender, PHYSICAL), rules.number("mob.lends")
                )
        else:
            levels = self._mob(tx, lenders, weapon) if self.lenders else self._alone(tx, weapon)
            triggers.announce_hit(tx, attacker, target, facts_for(rules, attacker, weapon), levels)
        triggers.announce_attack(tx, attacker, target, weapon.facts)
        arms.expend(tx, tx[self.who], weapon)

    def _harm(
        self, state: State, attacker: Fighter, weapon: Weapon, levels: int | None = None
    ) -> Delayed:
        target = state.fighters[self.target]
        pair = (
            in_force.situated(state, attacker, target),
            in_force.situated(state, target, attacker),
        )
        return harm_of(state.rules, *pair, weapon, levels)

    def _mob(self, tx: Transaction, lenders: list[Fighter], weapon: Weapon) -> int:
        target, levels = tx[self.target], tx.rules.number("mob.levels")
        wounds.inflict(tx, self.target, self._harm(tx.state, tx[self.who], weapon, levels))
        for lender in lenders:
            means = pack.means_against(tx.state, lender, target) or weapon
            wounds.inflict(tx, self.target, self._harm(tx.state, lender, means, levels))
        return levels * (1 + len(lenders))

    def _alone(self, tx: Transaction, weapon: Weapon) -> int:
        attacker, target = tx[self.who], tx[self.target]
        harm = self._harm(tx.state, attacker, weapon)
        armor = 0 if harm.past_armor else wounds.armor_left(tx.rules, target)
        if harm.amount:
            wounds.inflict(tx, self.target, harm)
        elif not weapon.effect:
            tx.tell("note", target, f"{self.target} shrugs off the {weapon.name}.")
        if weapon.effect:
            _take_effect(tx, attacker, target, weapon, harm.amount, armor)
        return max(harm.amount - armor, 0)


def _take_effect(
    tx: Transaction, attacker: Fighter, target: Fighter, weapon: Weapon, levels: int, armor: int
) -> None:
    rules, effect, name = tx.rules, weapon.effect, target.name
    if effect in ("hold", "lockjaw"):
        holding.note_means(tx, name, weapon)
        wounds.inflict(tx, name, Delayed("held", weapon.reach, attacker.name))
    if effect == "lockjaw":
        wounds.inflict(tx, name, Delayed(IN_JAWS))
    stronger = traits.left(rules, attacker, "strength") > traits.left(rules, target, "stamina")
    if effect == "knockdown" or (effect == "lockjaw" and stronger):
        wounds.inflict(tx, name, Delayed("prone"))
    if effect == "hamstring" and (levels > armor or weapon.harmless):
        wounds.inflict(tx, name, Delayed("hamstrung"))
    if effect == "gnarl":
        tears = levels * rules.number("maneuvers.fur_gnarl.tears")
        wounds.inflict(tx, name, Delayed(wounds.TORN_ARMOR if armor else wounds.TORN_FLESH, tears))
