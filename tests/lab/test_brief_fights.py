"""A simulation skips the log's details and the checks of its own bot. The fight is the same."""

import pytest

from tactic.bots import tactician
from tactic.lab.playing.bot_fight import play
from tactic.rules import RULESETS
from tactic.storage.encounters.encounters import read_encounter
from tactic.storage.folders import find
from tests.effects import generating


def assert_the_same(first, seed):
    bots = dict.fromkeys(first.sides, tactician.choose)
    brief, full = (
        [
            (state.fighters, state.dice, command)
            for state, _, command in play(first, seed, bots, brief=b)
        ]
        for b in (True, False)
    )
    assert brief == full


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("fight", ["duel", "rooftops", "warehouse"])
def test_a_bundled_fight_is_the_same_when_brief(ruleset, fight):
    first = read_encounter(find("encounter", fight), ruleset=ruleset).state
    for seed in range(3):
        assert_the_same(first, seed)


@pytest.mark.parametrize("ruleset", generating.RULESETS)
def test_generated_definitions_are_the_same_when_brief(ruleset):
    for seed in range(4):
        assert_the_same(generating.table(ruleset, seed).state, seed)
