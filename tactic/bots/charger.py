"""A baseline: straight at the nearest enemy, and attack. It spends nothing, and never defends."""

from tactic.bots import Luck
from tactic.bots.orders import approach
from tactic.bots.scouting import search
from tactic.bots.travel import advance, towards
from tactic.core.prompts import Command, Prompt
from tactic.core.view import View


def choose(view: View, prompt: Prompt, luck: Luck) -> Command:
    if prompt.topic == "card":
        from tactic.bots import cards, hands

        me = view.known.fighters[prompt.who]
        return hands.strongest(view.known, prompt, me, cards.way_for(view, me)) or prompt.default
    return (_charge(view, prompt) if prompt.kind == "turn" else None) or prompt.default


def _charge(view: View, prompt: Prompt) -> Command | None:
    state, me = view.known, view.known.fighters[prompt.who]
    for verb in ("climb", "stand"):
        if command := prompt.first(verb):
            return command
    enemies, usual = state.enemies_of(me), prompt.options_of("attack")[:1]
    if usual and usual[0].why_not and (reload := prompt.first("reload")):
        return reload
    for attack in prompt.enabled("attack")[:1]:
        if victim := next(map(state.occupant, view.aim(prompt, attack).targets()), None):
            return prompt.answer(attack, victim.name)
    if not enemies:
        way = search(view, me)
        return advance(view, prompt, way) if way else None
    way = towards(state, me, enemies)
    if way.foe and (cell := approach(view, prompt, way.foe.at)) is not None:
        return prompt.first("move", target=state.board.grid.name(cell))
    beside = min(state.board.grid.distance(me.at, enemy.at) for enemy in enemies) <= 1
    return None if beside and not prompt.enabled("attack") else advance(view, prompt, way)
