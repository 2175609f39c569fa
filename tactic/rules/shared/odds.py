"""The exact odds of a blow, from the same pools that would be rolled."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tactic.rules.shared.blows import Blow
from tactic.rules.shared.games import Soak, dice_game
from tactic.rules.shared.pools import Pool, chances


@dataclass(frozen=True)
class Odds:
    """`damage` holds the chances of 0, 1, 2... levels after soak, misses included."""

    hit: float
    damage: tuple[float, ...]

    @property
    def mean(self) -> float:
        return sum(levels * chance for levels, chance in enumerate(self.damage))

    def at_least(self, levels: int) -> float:
        return sum(self.damage[levels:])


def odds(blow: Blow, defence: Pool | None = None) -> Odds:
    nets = {1: 1.0} if blow.unmissable else net_successes(blow.attack(), defence)
    difficulty = blow.state.rules.number("dice.damage_difficulty")
    soak = dice_game(blow.state).soak(blow.state, blow.target, blow.harm(1))
    hit = sum(nets.values())
    damage = [max(1 - hit, 0)]
    for net, chance in nets.items():
        levels = _levels(blow.harm(net).pool(difficulty), soak)
        damage += [0] * (len(levels) - len(damage))
        for number, share in enumerate(levels):
            damage[number] += chance * share
    return Odds(hit, tuple(damage))


@lru_cache(maxsize=4096)
def net_successes(attack: Pool, defence: Pool | None) -> Mapping[int, float]:
    """Only the hits."""
    nets: defaultdict[int, float] = defaultdict(float)
    for warded, share in (chances(defence) if defence else {0: 1.0}).items():
        for successes, chance in chances(attack).items():
            if successes > max(warded, 0):
                nets[successes - max(warded, 0)] += chance * share
    return dict(nets)


@lru_cache(maxsize=4096)
def _levels(damage: Pool, soak: Soak) -> tuple[float, ...]:
    soaked: Mapping[int, float] = {0: 1.0}
    for pool in soak.pools:
        together: defaultdict[int, float] = defaultdict(float)
        for before, share in soaked.items():
            for more, chance in chances(pool).items():
                together[before + more] += share * chance
        soaked = together
    rolled = chances(damage)
    levels = [0.0] * (soak.levels(max(rolled), 0) + 1)
    for successes, chance in rolled.items():
        for less, share in soaked.items():
            levels[soak.levels(successes, less)] += chance * share
    return tuple(levels)
