"""How dangerous a scene is for its players, by what becomes of bots in their place."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from tactic.bots.players import BOTS, USUAL
from tactic.core.engine.state import State
from tactic.lab.playing import bot_fight
from tactic.storage.encounters.encounters import Encounter

# They give each chance to about 7 points either way.
FIGHTS = 200
# A crowd gets fewer fights, and so takes little longer than a dozen fighters do.
_MOST_COMMANDS = 60_000
_SEED = 1
# The least chance to win that each word stands for.
_WORDS = ((0.9, "easy"), (0.65, "mild"), (0.35, "even"), (0.1, "hard"), (0, "deadly"))


@dataclass(frozen=True)
class Danger:
    """Of so many `fights`, the players `won` some. In some they `lost` a character.

    A character is lost who ends the fight dead or unable to go on, and has not got away.
    """

    fights: int = 0
    won: int = 0
    lost: int = 0

    @property
    def chance_to_win(self) -> float:
        return self.won / max(self.fights, 1)

    @property
    def chance_to_lose_somebody(self) -> float:
        return self.lost / max(self.fights, 1)

    @property
    def word(self) -> str:
        return next(word for least, word in _WORDS if self.chance_to_win >= least)


def party_of(encounter: Encounter) -> tuple[str, ...]:
    """Return the players' sides: those with seats, the one to play as, or else the first."""
    return encounter.players or (encounter.play_as or encounter.state.contenders[0],)


def danger_of(encounter: Encounter, fights: int = FIGHTS) -> Danger:
    """Measure an encounter that has two sides. The same encounter always gives the same answer."""
    return deque(measuring(encounter, fights), maxlen=1)[0]


def measuring(encounter: Encounter, fights: int = FIGHTS) -> Iterator[Danger]:
    """Yield the danger so far after every command, so that a caller can pause, or stop."""
    first, party = bot_fight.without_real_dice(encounter.state), party_of(encounter)
    bots, danger, commands = dict.fromkeys(first.sides, BOTS[USUAL]), Danger(), 0
    for number in range(1, fights + 1):
        state = first
        # The last state is wanted after the loop.
        for state, _, _ in bot_fight.play(  # noqa: B007
            first, bot_fight.seed_of(_SEED, number), bots, brief=True
        ):
            yield danger
            if (commands := commands + 1) > _MOST_COMMANDS:
                return
        won = state.result is not None and state.result.winner in party
        danger = Danger(number, danger.won + won, danger.lost + _lost_somebody(first, state, party))
    yield danger


def _lost_somebody(first: State, last: State, party: tuple[str, ...]) -> bool:
    cast = (each for each in (*first.fighters.values(), *first.offstage) if each.side in party)
    return any(bot_fight.was_downed(each, last.fighters.get(each.name, each)) for each in cast)
