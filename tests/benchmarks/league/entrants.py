"""Every strategy of the league by ruleset, and every setting in which they are played."""

from tests.benchmarks.league import card_strategies, strategies
from tests.benchmarks.league.mirror import Setting

_FILES = (strategies, card_strategies)
STRATEGIES = {game: found for file in _FILES for game, found in file.STRATEGIES.items()}
SETTINGS = [
    Setting(game, *ground) for file in _FILES for game in file.STRATEGIES for ground in file.GROUNDS
]
