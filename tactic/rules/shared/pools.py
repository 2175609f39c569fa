"""Dice pools: building one with the reason for every number, rolling it, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from tactic.core.errors import Refused
from tactic.core.rulebook import Rules
from tactic.core.state import Fighter
from tactic.core.steps import Play
from tactic.core.words import count

MOST_DICE = 200
BOTCH = -1

# A reason and what it adds.
Part = tuple[str, int]


@dataclass(frozen=True)
class Pool:
    """`botch` says what a botch is: "no successes" or "more ones". Without it, 1s are ignored.

    `automatic` successes cannot be cancelled.
    """

    purpose: str
    dice: int
    difficulty: int
    dice_parts: tuple[Part, ...] = ()
    difficulty_parts: tuple[Part, ...] = ()
    botch: str = ""
    double_tens: bool = False
    automatic: tuple[Part, ...] = ()

    @property
    def sure(self) -> int:
        return total(self.automatic)

    @property
    def summary(self) -> str:
        return f"{count(self.dice, 'die', 'dice')} at {self.difficulty}"

    @property
    def workings(self) -> tuple[str, ...]:
        lines = [f"Dice {self.dice}: {explain(self.dice_parts)}"]
        if self.difficulty_parts:
            lines.append(f"Difficulty {self.difficulty}: {explain(self.difficulty_parts)}")
        if self.sure:
            lines.append(f"Automatic successes: {explain(self.automatic)}")
        if not self.botch:
            lines.append("1s cancel nothing in this roll.")
        return tuple(lines)


@dataclass(frozen=True)
class Roll:
    """`botches` counts the 1s beyond the successes of a botched roll."""

    successes: int
    botches: int = 0


def total(parts: Iterable[Part]) -> int:
    return sum(amount for _, amount in parts)


def explain(parts: Iterable[Part]) -> str:
    return ", ".join(
        f"{reason} {amount:+d}" if place else f"{reason} {amount}"
        for place, (reason, amount) in enumerate(parts)
    )


def dice_of(parts: Iterable[Part], least: int = 0) -> int:
    return min(max(total(parts), least), MOST_DICE)


def action_pool(
    rules: Rules, purpose: str, dice: Iterable[Part], difficulty: Iterable[Part]
) -> Pool:
    """A roll that can botch."""
    dice, difficulty = tuple(dice), tuple(difficulty)
    low, high = rules.number("dice.least_difficulty"), rules.number("dice.most_difficulty")
    bounded = min(max(total(difficulty), low), high)
    return Pool(purpose, dice_of(dice), bounded, dice, difficulty, rules.word("dice.botch"))


def without_dice(fighter: Fighter, pool: Pool) -> str:
    """The refusal for a pool of no dice; empty if it has some."""
    if pool.dice:
        return ""
    return f"{fighter.name} has no dice for the {pool.purpose} ({explain(pool.dice_parts)})."


def need_dice(fighter: Fighter, pool: Pool) -> Pool:
    if why_not := without_dice(fighter, pool):
        raise Refused(why_not)
    return pool


def _worth(face: int, difficulty: int, double_tens: bool) -> int:
    if face == 1 or face < difficulty:
        return 0
    return 2 if double_tens and face == 10 else 1


def _judge(hits: int, ones: int, botch: str, sure: int) -> Roll:
    if not botch:
        return Roll(hits + sure)
    botched = ones > hits and (botch == "more ones" or hits == 0) and not sure
    return Roll(max(hits - ones, 0) + sure, ones - hits if botched else 0)


def read(pool: Pool, faces: tuple[int, ...]) -> Roll:
    hits = sum(_worth(face, pool.difficulty, pool.double_tens) for face in faces)
    return _judge(hits, faces.count(1), pool.botch, pool.sure)


def roll(play: Play, fighter: Fighter, pool: Pool, *, of_action: bool = True) -> Roll:
    """Roll and log. Faces given by the table go only to the rolls of actions."""
    faces = play.roll(pool.dice, use_given=of_action)
    result = read(pool, faces)
    outcome = "botch" if result.botches else count(result.successes, "success", "successes")
    play.tell(
        "roll",
        fighter,
        f"{fighter.name}, {pool.purpose}: {outcome} ({pool.summary})",
        minor=not of_action,
        workings=pool.workings,
        dice=list(faces),
        difficulty=pool.difficulty,
        successes=result.successes,
        botch=bool(result.botches),
        **{"for": pool.purpose},  # type: ignore[arg-type]
    )
    return result


def chances(pool: Pool) -> Mapping[int, float]:
    """The exact chance of each number of successes, with botches under BOTCH."""
    return _chances(pool.dice, pool.difficulty, pool.botch, pool.double_tens, pool.sure)


@lru_cache(maxsize=4096)
def _chances(
    dice: int, difficulty: int, botch: str, double_tens: bool, sure: int
) -> Mapping[int, float]:
    die: defaultdict[tuple[int, int], float] = defaultdict(float)
    for face in range(1, 11):
        die[_worth(face, difficulty, double_tens), face == 1 and bool(botch)] += 0.1
    # Only hits less ones matters, and whether there was any hit at all.
    tallies = {(0, False): 1.0}
    for _ in range(dice):
        after: defaultdict[tuple[int, bool], float] = defaultdict(float)
        for (net, any_hit), chance in tallies.items():
            for (hits, ones), share in die.items():
                after[net + hits - ones, any_hit or hits > 0] += chance * share
        tallies = after
    spread: defaultdict[int, float] = defaultdict(float)
    for (net, any_hit), chance in tallies.items():
        hits = max(net, int(any_hit))
        result = _judge(hits, hits - net, botch, sure)
        spread[BOTCH if result.botches else result.successes] += chance
    return dict(spread)


def at_least(pool: Pool, successes: int) -> float:
    return sum(chance for number, chance in chances(pool).items() if number >= successes)
