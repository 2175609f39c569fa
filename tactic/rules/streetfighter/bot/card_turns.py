"""A bot's round with combat cards, in reading order: the card, a target, an answer, the turn."""

from dataclasses import dataclass

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.core.words import spoken
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.scouting import search
from tactic.rules.common.tactics import Luck, Menace, Tactics, quarry_among
from tactic.rules.common.travel import Way, advance, towards
from tactic.rules.streetfighter.bot import card_choice, footwork, plain_cards, reactions, striking
from tactic.rules.streetfighter.bot.bearings import Bearings
from tactic.rules.streetfighter.bot.weights import WEIGHTS, CardWeights
from tactic.rules.streetfighter.bout import blow, holds
from tactic.rules.streetfighter.bout.hit import React
from tactic.rules.streetfighter.bout.order import Naming
from tactic.rules.streetfighter.bout.picking import Pick
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import arms, cards, facing, marks
from tactic.rules.streetfighter.deck.cards import Card

# How much harder another weapon must hit, for it to be worth an idle action to take it up.
_BETTER = 1.1


def way_for(view: View, me: Fighter) -> Way | None:
    named = facing.named_target(view.known, me)
    enemies = [named] if named else quarry_among(view.known, me, view.known.enemies_of(me))
    return towards(view.known, me, enemies) if enemies else search(view, me)


@dataclass
class _Decision:
    view: View
    prompt: Prompt
    luck: Luck
    weights: CardWeights
    plan: BattlePlan

    def __post_init__(self) -> None:
        self.state = self.view.known
        self.me = self.state.fighters[self.prompt.who]

    def against(self, foe: Fighter, me: Fighter | None = None) -> Bearings:
        return Bearings(self.state, me or self.me, foe, self.weights, self.plan)

    def answer(self) -> Command | None:
        state, prompt, step = self.state, self.prompt, self.state.stack[-1]
        if type(step) is CardTurn:
            return prompt.first("end") if step.done or step.unable(self.me) else self._turn(step)
        if type(step) is Pick:
            return self._pick()
        if type(step) is React:
            return reactions.react(self.against(state.fighters[step.attacker]), prompt, step)
        if type(step) is Naming:
            return self._name()
        if type(step) is holds.Toss and not state.fighters[step.target].out:
            return footwork.to_throw(self.against(state.fighters[step.target]), prompt)
        return None

    def _pick(self) -> Command | None:
        state, me = self.state, self.me
        if holds.held_by(state, me) or me.note(marks.HELD_OVER):
            return None
        if not (way := way_for(self.view, me)):
            return None
        if not way.foe:
            return plain_cards.fastest(state, self.prompt, me)
        me, laid = card_choice.before_laying(me)
        return card_choice.pick(self.against(way.foe, me), self.prompt, way, laid, self.luck)

    def _name(self) -> Command | None:
        """Choose a target: of the enemies whom the card can reach, the one best worth hitting."""
        state, me = self.state, self.me
        card, enemies = cards.played(state.rules, me), state.enemies_of(me)
        near = [
            foe
            for foe in enemies
            if card and plain_cards.can_land(state, me, card, towards(state, me, [foe]))
        ]
        if state.scene.goals:
            # The usual target is the nearest enemy, who may be only a guard.
            quarry = quarry_among(state, me, enemies)
            near = quarry_among(state, me, near) or (quarry if quarry != enemies else [])
        if not (card and near):
            return None
        best = max(near, key=lambda foe: striking.appeal(self.against(foe), card))
        return self.prompt.first("target", best.name.casefold())

    def _turn(self, turn: CardTurn) -> Command | None:
        view, prompt, me = self.view, self.prompt, self.me
        if not (way := way_for(view, me)):
            return None
        if not way.foe:
            return advance(view, prompt, way)
        now, card = self.against(way.foe), turn.card_of(self.state)
        if card.damage and (command := self._attack(now, turn, card)):
            return command
        if turn.walked:
            return self._ready(now)
        return (
            prompt.first("heal")
            or self._reload()
            or self._wait(now, card, way)
            or (way.left > now.matchup.horizon and prompt.first("reset"))
            or footwork.to_wait(now, view, prompt, way)
            or self._ready(now)
            or self._hold(now, card)
        )

    def _attack(self, now: Bearings, turn: CardTurn, card: Card) -> Command | None:
        prompt, foe = self.prompt, now.foe
        crouches = "high" in card.effects and foe.has(marks.CROUCHING)
        if crouches and (later := prompt.first("redirect")):
            return later
        far = self.state.board.grid.distance(self.me.at, foe.at) > card.move + card.reach
        if far or blow.out_of_line(self.me, foe, card):
            return None
        if foe.has(marks.BLOCKING) and not striking.pays(now, card):
            return prompt.first("end")
        # Whoever waits for us to come within their reach is made to use up their turn first.
        patient = now.mood.wary and "projectile" not in card.effects
        lured = patient and not turn.walked and now.foe_is_waiting
        if lured and (later := prompt.first("delay", foe.name.casefold())):
            return later
        if "spins" in card.effects or turn.walked or turn.aimed:
            return striking.strike(now, prompt, turn, card)
        return footwork.to_strike(now, prompt, card) or striking.strike(now, prompt, turn, card)

    def _wait(self, now: Bearings, card: Card, way: Way) -> Command | None:
        """Choose to let the enemy act first, who may then come within reach or shoot and miss."""
        matchup = now.matchup
        near = way.left <= matchup.horizon + matchup.mine.stride
        dodges = "dodges_projectiles" in card.effects
        if not now.foe_will_act or not now.mood.wary or not (near or dodges):
            return None
        return self.prompt.first("delay", now.foe.name.casefold())

    def _reload(self) -> Command | None:
        gun = arms.in_hand(self.state.rules, self.me)
        empty = gun and gun.gun and not arms.bullets(self.me, gun)
        return self.prompt.first("reload") if empty else None

    def _hold(self, now: Bearings, card: Card) -> Command | None:
        """Choose to keep a blow that had no target, for the Speed that it then has."""
        useful = card.damage and not now.mood.pull and not self.me.note(marks.COMBO)
        return self.prompt.first("hold") if useful else None

    def _ready(self, now: Bearings) -> Command | None:
        """Choose to use an action that has no blow to strike, by reloading or changing weapons."""
        me, prompt = self.me, self.prompt
        if not me.gear:
            return None

        def hardest(key: str) -> float:
            return self.against(now.foe, replace(me, held=key)).matchup.usual_blow

        best = max((me.held, "", *me.gear), key=hardest)
        if hardest(best) > _BETTER * hardest(me.held):
            return prompt.first("draw", spoken(best)) if best else prompt.first("stow")
        return prompt.first("reload")


@dataclass
class CardTactics(Tactics):
    weights: CardWeights = WEIGHTS

    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        return _Decision(view, prompt, luck, self.weights, plan).answer()

    def prepare_charge(self, view: View, prompt: Prompt) -> Command | None:
        if prompt.topic != "card":
            return None
        me = view.known.fighters[prompt.who]
        return plain_cards.strongest(view.known, prompt, me, way_for(view, me))

    def is_own_turn(self, state: State, prompt: Prompt) -> bool:
        return type(state.stack[-1]) is CardTurn and prompt.kind == "turn"

    def is_setting_out(self, state: State) -> bool:
        return type(state.stack[-1]) is Pick

    def set_out(self, state: State, prompt: Prompt, steps: float) -> Command | None:
        return plain_cards.fastest(state, prompt, state.fighters[prompt.who])

    def menace(self, state: State, foe: Fighter) -> Menace:
        hand = [card for card in cards.hand(state.rules, foe) if card.damage]
        shots = [card.reach for card in hand if "projectile" in card.effects]
        blows = [card.move + card.reach for card in hand if "projectile" not in card.effects]
        return Menace(max(blows, default=0), max(shots, default=0))


TACTICS = CardTactics()
