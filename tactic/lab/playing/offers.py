"""What a fighter was offered and what they took, to find the options that are no real choice."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tactic.bots import Bot
from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.words import as_key
from tactic.lab.playing import bot_fight

# The answers to a blow. They are rivals, as the choices of one verb are.
DEFENCES = ("dodge", "block", "parry", "take", "relent")
# The choices by which a verb is declined, as in "rage 0".
DECLINING = ("0", "none")
# Nobody needs to be told that bots do not give up, or change their minds.
_NO_TACTICS = ("yield", "flee", "cancel", "end")


@dataclass
class Offers:
    """Counts by an option's name.

    An option is `contested` whenever it or a rival was taken with both on offer, and then it may
    have `won`. The `defaults` are the answers of somebody who declines.
    """

    offered: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    contested: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    defaults: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Offers") -> None:
        for kind, counts in vars(other).items():
            getattr(self, kind).update(counts)


def option_name(state: State, verb: str, choice: str) -> str:
    """Name an option as --forbid does: `begin hispo by rage` is `shift hispo`.

    A number or a fighter is no part of the name. Buying none of something has no name.
    """
    action = ruleset_of(state).verbs.get(verb)
    verb = next((v for v in ("shift", "power") if action and v in action.counts_as), verb)
    if choice in DECLINING:
        return ""
    if as_key(choice) in map(as_key, state.fighters):
        return verb
    return f"{verb} {re.sub(r'( by .*|(^| )[0-9]+)$', '', choice)}".rstrip()


def count_offers(
    first: State, seed: int, bots: Mapping[str, Bot], watched: Collection[str], offers: Offers
) -> None:
    """Play a fight, and count what these fighters were offered and chose."""
    before = first
    for state, _, command in bot_fight.play(first, seed, bots, brief=True):
        if command and command.who in watched:
            _count(before, command, offers)
        before = state


def _count(state: State, command: Command, offers: Offers) -> None:
    prompt = Prompt(state, command.who)
    usable = (option for option in prompt.enabled() if _is_usable(prompt, option))
    names = dict.fromkeys(filter(None, (option_name(state, o.verb, o.choice) for o in usable)))
    offers.offered.update(list(names))
    if not prompt.default.choice:
        offers.defaults[prompt.default.verb] += 1
    if (chosen := option_name(state, command.verb, command.choice)) not in names:
        return
    offers.chosen[chosen] += 1
    if len(rivals := [name for name in names if _family(name) == _family(chosen)]) > 1:
        offers.contested.update(rivals)
        offers.won[chosen] += 1


def _family(name: str) -> str:
    return "defence" if name in DEFENCES else name.partition(" ")[0]


def _is_usable(prompt: Prompt, option: Option) -> bool:
    if option.takes == "text" or option.verb in _NO_TACTICS:
        return False
    return not option.takes or prompt.aim(option).count_targets(1) > 0
