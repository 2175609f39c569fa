"""What one blow is worth, in health levels."""

import math
from abc import abstractmethod
from typing import Any

from tactic.core.engine.state import Fighter, State
from tactic.core.rulebook import Rules
from tactic.effects.formulas import Name
from tactic.rules.common.tactics import Tactics, tactics_for
from tactic.rules.everyman import in_force
from tactic.rules.everyman.weapons import Weapon

DROPPING_A_FOE = 3
_EFFECTS = {
    "hold": ("held", 0.8),
    "lockjaw": ("held", 1.5),
    "knockdown": ("prone", 0.5),
    "hamstring": ("hamstrung", 1.0),
    "gnarl": ("gnarled", 1.0),
    "choke": ("choking", 1.0),
}


class Judge(Tactics):
    """Weighs blows. A `setting` is what the place does to a shot, and can be used as a key."""

    def can_try(self, state: State, fighter: Fighter, weapon: Weapon) -> bool:
        return True

    @abstractmethod
    def setting(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Any: ...

    @abstractmethod
    def value(
        self, state: State, me: Fighter, foe: Fighter, weapon: Weapon, setting: Any = None
    ) -> float:
        """Weigh a blow between fighters who are sized up. With no setting, the range is fair."""

    def at_most(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
        """Return a quick bound on a close blow's value, so that a poor weapon can be skipped."""
        return math.inf

    def fears_a_full_attack(self, state: State, me: Fighter, foe: Fighter) -> bool:
        """Say whether the foe would do the bot much more harm if they did not have to move."""
        return False

    def braced(self, state: State, fighter: Fighter) -> Fighter | None:
        """Return the fighter with Willpower spent on their next roll, in a game that has that."""
        return None

    def spray_value(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
        """Weigh a shot that catches whoever stands beside its target; -inf rules it out."""
        return self.value(state, me, foe, weapon)


def effect_worth(rules: Rules, me: Fighter, foe: Fighter, effect: str) -> float:
    condition, more = _EFFECTS.get(effect, ("", 0))
    if effect == "hold" and not _needs_a_hold(rules, me):
        return 0
    return 0 if foe.has(condition) else more


def _needs_a_hold(rules: Rules, me: Fighter) -> bool:
    """Say whether the fighter has an attack that needs a pinned target, such as a vampire's bite.

    A hold wins nothing unless it opens up such an attack.
    """
    forbids = in_force.on(rules, me).forbids.get("attack", ())
    return any(Name("other.pinned") in switch.when.names for _, switch in forbids)


def judge(state: State) -> Judge:
    return tactics_for(state)  # type: ignore[return-value]
