"""What a fighter's dots, gear, powers and options are each worth: the wins lost without it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.errors import BadInput
from tactic.core.words import as_key, spoken, titled
from tactic.lab.playing.offers import Offers
from tactic.lab.varying.fighter_keys import is_more_better, named
from tactic.lab.varying.forbidding import NOTHING
from tactic.lab.varying.variants import Builder, Variant

# What changes nothing in this many fights is left out of the rest of the study.
SCREENING_FIGHTS = 60
# Fewer chances than this say too little about an option.
_ENOUGH_CHANCES = 20
_ALWAYS = 0.95
# The keys of a sheet that list things to have, and what sort of thing each lists.
_KINDS = {
    **dict.fromkeys(("weapons", "armor", "off_hand", "ammunition"), "gear"),
    **dict.fromkeys(("powers", "maneuvers", "combos", "totem"), "power"),
    "specialties": "dot",
}
# There is no fight without these, so nobody asks what they are worth.
_TOO_BASIC = ("move", "attack")


@dataclass(frozen=True)
class Asset:
    """Something that a fighter has, and the variant in which they lack it.

    Its `kind` is dot, gear, power or option.
    """

    kind: str
    name: str
    variant: Variant


@dataclass
class Worth:
    """`assets` are in the order of the study's variants, after the fight as written."""

    builder: Builder
    name: str
    fighters: list[Fighter]
    assets: list[Asset] = field(default_factory=list)
    unused: list[Asset] = field(default_factory=list)
    offers: Offers = field(default_factory=Offers)

    @property
    def side(self) -> str:
        return self.fighters[0].side

    @property
    def never_chosen(self) -> list[str]:
        offered, chosen = self.offers.offered, self.offers.chosen
        often = (name for name, times in offered.items() if times >= _ENOUGH_CHANCES)
        return sorted(name for name in often if not (chosen[name] or name in self.offers.defaults))

    @property
    def always_chosen(self) -> list[str]:
        """List the options that were taken nearly whenever they had a rival."""
        contested, won = self.offers.contested, self.offers.won
        often = (name for name, times in contested.items() if times >= _ENOUGH_CHANCES)
        return sorted(name for name in often if won[name] >= _ALWAYS * contested[name])

    def add_options(self) -> None:
        """Add each option that was chosen, unless it comes of something that is listed already."""
        listed = {as_key(asset.name) for asset in self.assets if asset.kind == "power"}
        key = f"forbid.{self.side}"
        for name in sorted(self.offers.chosen):
            basic = name in _TOO_BASIC or name in self.offers.defaults
            if not (basic or as_key(name.partition(" ")[2]) in listed):
                self._add("option", name, key, f"{self.builder.usual(key)}+{name}")

    def add_sheet(self) -> None:
        for kind, name, key, value in self._lacks():
            self._add(kind, name, f"fighter.{self.name}.{key}", value)

    def _lacks(self) -> Iterator[tuple[str, str, str, Any]]:
        """Yield each thing that all the fighters have, and a key's value without it."""
        state = self.builder.plain
        entry, *others = (ruleset_of(state).entry_of(state.rules, f) for f in self.fighters)
        for key, dots in entry.numbers.items():
            is_shared = all(other.numbers.get(key) == dots for other in others)
            if dots and is_shared and is_more_better(entry, key) and not key.endswith("_now"):
                yield "dot", f"{titled(key)} {dots}, not {dots - 1}", key, dots - 1
        for key, kind in _KINDS.items():
            if (word := entry.words.get(key)) and all(o.words[key] == word for o in others):
                yield kind, spoken(word).capitalize(), key, NOTHING
            things = entry.lists.get(key, ())
            for thing in dict.fromkeys(things):
                if all(other.lists[key] == things for other in others):
                    rest = "+".join(each for each in things if each != thing) or NOTHING
                    name = spoken(thing).capitalize() + " specialty" * (key == "specialties")
                    yield kind, name, key, rest

    def _add(self, kind: str, name: str, key: str, value: Any) -> None:
        # A sheet may be against the rules without it, such as one with a combo that lacks a card.
        with suppress(BadInput):
            variant = replace(self.builder.variant({key: value}), baseline=0)
            self.assets.append(Asset(kind, name, variant))


def worth_of(builder: Builder, who: str) -> Worth:
    """Start the study of a fighter, or of a group who are alike. Raises BadInput."""
    try:
        name, fighters, _ = named(builder.plain, f"fighter.{who}.")
    except BadInput as error:
        raise error.within("--worth") from None
    if len(sides := {f.side for f in fighters}) > 1 or sides <= {*builder.plain.scene.neutral}:
        raise BadInput(f"--worth: Name fighters of one side that can win, which {name} is not.")
    worth = Worth(builder, name, fighters)
    worth.add_sheet()
    return worth
