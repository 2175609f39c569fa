"""The exchange, in reading order: attack, the choice of defence, the rolls, damage and soak."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tactic.core.engine import target_cell
from tactic.core.errors import Refused
from tactic.core.prompts import Command, Option
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Question, Step
from tactic.core.words import as_key, count, percent
from tactic.rules.shared import arms, body, health, pools
from tactic.rules.shared.blows import Blow, attack_dice, ranges
from tactic.rules.shared.games import Harm, dice_game
from tactic.rules.shared.odds import net_successes, odds
from tactic.rules.shared.shifting import Shift
from tactic.rules.shared.targeting import Targets
from tactic.rules.shared.turn import Turn, pay
from tactic.rules.shared.weapons import Weapon, weapon_named


class Strikes(Targets):
    def __init__(self, state: State, fighter: Fighter, weapon: Weapon) -> None:
        near, furthest = ranges(state, fighter, weapon)
        super().__init__(state, fighter, furthest, close=weapon.close, near=near)
        self.weapon = weapon

    def describe(self, target: Fighter) -> str:
        blow = Blow(self.state, self.fighter, target, self.weapon)
        chance = odds(blow)
        dice = "no roll" if blow.unmissable else blow.attack().summary
        type = dice_game(self.state).soak(self.state, target, blow.harm(1)).type
        ally = " (an ally!)" if target.side == self.fighter.side else ""
        return (
            f"Attack {target.name}{ally} with {self.weapon.name}: {dice}, "
            f"{percent(chance.hit)} to hit, about {chance.mean:.1f} {type}."
        )


class Attack(Action[Turn]):
    verb, key, takes, usage, quick = "attack", "a", "fighter", "[with WEAPON]", True
    help = "Attack someone in reach or range, by default with what is in hand. Takes the half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        spent = step.cannot_pay(fighter, "attack")
        for weapon in arms.weapons_of(state.rules, fighter):
            why_not = spent or arms.unusable(state.rules, fighter, weapon)
            pool = attack_dice(state, fighter, weapon, [])
            span = f"{'reach' if weapon.close else 'range'} {ranges(state, fighter, weapon)[0]}"
            note = f"{count(pool.dice, 'die', 'dice')}, {span}, {weapon.type}"
            why_not = why_not or pools.without_dice(fighter, pool)
            yield self.option(why_not, note, choice=weapon.name)

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Strikes:
        return Strikes(state, fighter, weapon_named(state.rules, as_key(choice), fighter.form))

    def perform(self, play: Play, fighter: Fighter, step: Turn, command: Command) -> None:
        strikes = self.aim(play.state, fighter, step, command.choice)
        target = strikes.victim(target_cell(play.state, fighter, command.target, "fighter"))
        weapon = strikes.weapon
        fighter = play.reveal(pay(play, fighter, step, "attack", "attacked"))
        target = play.reveal(target)
        text = f"{fighter.name} attacks {target.name} with {weapon.name}."
        play.tell("attack", fighter, text, target=target.name, weapon=weapon.name)
        pool = Blow(play.state, fighter, target, weapon).attack()
        play.push(Defend(fighter.name, target.name, weapon.key, pool.dice, pool.difficulty))


@dataclass(frozen=True)
class Defend(Step):
    """The target chooses before the attack is rolled, seeing the dice that are picked up."""

    NAME = "defend"

    attacker: str
    target: str
    weapon: str
    dice: int
    difficulty: int

    def chance_to_hit(self, state: State, defence: pools.Pool | None) -> str:
        attack = pools.action_pool(
            state.rules, "attack", [("", self.dice)], [("", self.difficulty)]
        )
        return percent(sum(net_successes(attack, defence).values()))

    def blow(self, state: State) -> Blow:
        attacker = state.fighters[self.attacker]
        weapon = weapon_named(state.rules, self.weapon, attacker.form)
        return Blow(state, attacker, state.fighters[self.target], weapon)

    def waiting(self, state: State) -> Sequence[str]:
        return (self.target,)

    def question(self, state: State, fighter: Fighter) -> Question:
        blow = self.blow(state)
        far = f" from {blow.yards} yards" if blow.yards > 1 else ""
        text = f"{self.attacker} attacks {self.target} with {blow.weapon.name}{far}."
        return Question("reaction", text, "take")

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return (*(DEFENCES[name] for name in dice_game(state).defences), TAKE, _SHIFT)


def defence_price(state: State, fighter: Fighter) -> tuple[str, int | None]:
    """What a defence costs, and the round whose attack half that is, if it is still to come."""
    if state.rules.word("defence.cost") == "free":
        return "free", None
    if fighter.note("faced"):
        return "already paid for", None
    if fighter.tally("kept half"):
        return "costs only the attack that went unused", None
    for number in state.schedule.still_to_act(fighter.name):
        return "costs the next attack, and covers this cycle", number
    raise Refused(f"{fighter.name} has no attack half left to pay for a defence.")


class Defence(Action[Defend]):
    def __init__(self, verb: str, key: str, pool: str) -> None:
        self.verb, self.key = verb, key
        self.help = f"When attacked: {pool}. One attack half pays for the whole cycle's defences."

    def options(self, state: State, fighter: Fighter, step: Defend) -> Iterable[Option]:
        try:
            pool = step.blow(state).defence(self.verb)
            price, _ = defence_price(state, fighter)
        except Refused as refusal:
            return (self.option(str(refusal)),)
        return (
            self.option(note=f"{step.chance_to_hit(state, pool)} hit: {pool.summary}; {price}"),
        )

    def perform(self, play: Play, fighter: Fighter, step: Defend, command: Command) -> None:
        pool = step.blow(play.state).defence(self.verb)
        cycle = play.state.schedule.cycle
        _, round = defence_price(play.state, fighter)
        if round is not None:
            fighter = fighter.noting(Effect("owes attack", cycle, about=str(round), amount=1))
        fighter = fighter.forgetting("run-up").noting(Effect("faced", cycle, about=step.attacker))
        play.put(fighter)
        play.tell("defence", fighter, f"{fighter.name} tries to {self.verb}.", defence=self.verb)
        play.swap()
        resolve(play, step.blow(play.state), pool)


class Take(Action[Defend]):
    verb, key, label = "take", "t", "Take it"
    help = "When attacked: make no defence. Soak still applies."

    def options(self, state: State, fighter: Fighter, step: Defend) -> Iterable[Option]:
        return (
            self.option(
                note=f"{step.chance_to_hit(state, None)} hit: no defence, and no attack lost"
            ),
        )

    def perform(self, play: Play, fighter: Fighter, step: Defend, command: Command) -> None:
        try:
            defence_price(play.state, fighter)
        except Refused as refusal:
            if not body.unable(fighter):
                play.tell("note", fighter, str(refusal))
        play.swap()
        resolve(play, step.blow(play.state), None)


DEFENCES = {
    "dodge": Defence("dodge", "d", "get out of the way"),
    "block": Defence("block", "b", "ward off a close blow with Dexterity + Brawl"),
    "parry": Defence("parry", "p", "turn a close blow with Dexterity + Melee"),
}
TAKE = Take()
_SHIFT = Shift()


def resolve(play: Play, blow: Blow, defence: pools.Pool | None) -> None:
    """A roll that cannot matter is not made."""
    attacker, target = blow.attacker, blow.target
    net = 1 if blow.unmissable else pools.roll(play, attacker, blow.attack()).successes
    if net and defence:
        net -= pools.roll(play, target, defence).successes
    arms.expend(play, attacker, blow.weapon)
    if net < 1:
        play.tell("miss", attacker, f"{attacker.name} misses {target.name}.", target=target.name)
    else:
        inflict(play, attacker, target, blow.harm(net))


def inflict(
    play: Play, roller: Fighter, target: Fighter, harm: Harm, *, of_action: bool = True
) -> None:
    state, game = play.state, dice_game(play.state)
    soak = game.soak(state, target, harm)
    pool = harm.pool(play.rules.number("dice.damage_difficulty"))
    damage = pools.roll(play, roller, pool, of_action=of_action).successes
    soaked = 0
    for against in soak.pools:
        if soaked < damage:
            soaked += pools.roll(play, target, against, of_action=of_action).successes
    levels = soak.levels(damage, soaked)
    if not levels:
        play.tell("damage", target, f"{target.name} is unharmed.", levels=0, damage_type=soak.type)
        return
    target = health.wound(play, target, levels, soak.type)
    stunning = game.stunning_blow(state, target)
    if stunning is not None and levels >= stunning and not target.out:
        until = state.schedule.cycle + play.rules.number("stun.cycles")
        play.put(target.gaining(Effect("stunned", until)))
        play.tell("condition", target, f"{target.name} is stunned to the end of cycle {until}.")
