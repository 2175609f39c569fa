"""The exact odds of a blow, from the same pools that would be rolled."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from tactic.core.prompts import Forecast
from tactic.rules.shared import health, sheets
from tactic.rules.shared.blows import Blow, soak_of
from tactic.rules.shared.games import Soak, dice_game
from tactic.rules.shared.pools import Pool, at_least, convolve, spread


def forecast(blow: Blow, defence: Pool | None = None, attack: Pool | None = None) -> Forecast:
    """`attack` is the pool that was seen picked up, for a seat that cannot work it out."""
    state, target = blow.state, blow.target
    attack = attack or blow.attack()
    nets = {1: 1.0} if blow.unmissable else net_successes(attack, defence, blow.evaded)
    hit = sum(nets.values())
    harm = blow.harm(1)
    soak = soak_of(state, target, harm)
    damage = [1.0]
    lines = ["Hit without a roll" if blow.unmissable else attack.line]
    lines += [defence.line] if defence else []
    lines += [f"Evasion takes off {blow.evaded}"] if blow.evaded else []
    if blow.wounds:
        # All hits meet the same soak, so their damage is summed before it is taken off.
        base, rolled = blow.damage(1), [0.0]
        for net, chance in nets.items():
            more = blow.extra(net) - blow.extra(1)
            _add(rolled, spread(base, more), chance)
        damage = _after_soak(rolled, soak)
        damage[0] += max(1 - hit, 0)
        lines += [base.line + ", +1 a further success" * (blow.extra(2) > blow.extra(1))]
        lines += [pool.line for pool in (soak.guard, *soak.pools) if pool] or ["No soak"]
        lines += ["Halved after soak"] * soak.halved
    lines += sheets.caveats(blow.attacker, target)
    stunning = dice_game(state).stunning_blow(state, target)
    return Forecast(
        hit=hit,
        damage=tuple(damage),
        type=soak.type if blow.wounds else "",
        drop=sum(damage[max(health.left(target), 1) :]),
        stun=None if stunning is None else sum(damage[stunning:]),
        workings=tuple(lines),
    )


def _add(sums: list[float], chances: Sequence[float], share: float) -> None:
    sums += [0.0] * (len(chances) - len(sums))
    for number, chance in enumerate(chances):
        sums[number] += chance * share


@lru_cache(maxsize=4096)
def net_successes(attack: Pool, defence: Pool | None, less: int = 0) -> Mapping[int, float]:
    """Only the hits."""
    rolled, nets = spread(attack), [0.0]
    for warded, share in enumerate(spread(defence) if defence else (1.0,)):
        _add(nets, rolled[warded + less :], share)
    return {net: chance for net, chance in enumerate(nets) if net and chance}


def _soaked(pools: Sequence[Pool]) -> Sequence[float]:
    total: Sequence[float] = (1.0,)
    for pool in pools:
        total = convolve(total, spread(pool))
    return total


def _after_soak(rolled: list[float], soak: Soak) -> list[float]:
    soaked = [0.0]
    guarded = at_least(soak.guard, 1) if soak.guard else 1.0
    _add(soaked, _soaked(soak.pools), guarded)
    if soak.guard:
        _add(soaked, _soaked(soak.unguarded), 1 - guarded)
    through = [0.0]
    for less, share in enumerate(soaked):
        _add(through, [sum(rolled[: less + 1]), *rolled[less + 1 :]], share)
    levels = [0.0] * (soak.levels(len(through) - 1, 0) + 1)
    for number, chance in enumerate(through):
        levels[soak.levels(number, 0)] += chance
    return levels
