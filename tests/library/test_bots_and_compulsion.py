"""Bots play on, and finish their fights, when they compel others or are compelled."""

import pytest

from tactic.bots import tactician
from tests.library.support import GAMES, turn_of
from tests.support import Bout, foe, hero

ORDER = {"powers": {"order": {"action": "move", "reach": 9, "do": [{"compel": "obey"}]}}}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("weapons", [[], ["rifle"]])
def test_one_who_must_obey_attacks_somebody_else(game, weapons):
    ash, pal = hero(powers=["order"]), hero(name="Pal", at="D1", initiative=1)
    bout = Bout(ash, pal, foe(weapons=weapons, brawl=3, firearms=3), ruleset=game, rules=ORDER)
    turn_of(bout.play("Ash: cast Foe with order"), "Foe")
    bout.table.bots = dict.fromkeys(bout.state.sides, tactician.choose)
    while bout.prompt.who == "Foe":
        bout.table.stand_in("Foe")
    assert {event["target"] for event in bout.events("attack")} == {"Pal"}


def played_out(bout, most=20):
    bout.table.bots = dict.fromkeys(bout.state.sides, tactician.choose)
    while bout.state.schedule.cycle < most and not bout.state.result:
        bout.table.stand_in(bout.prompt.who)
    return bout


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("allies", [[], [hero(name="Pal", at="A2", initiative=1, brawl=3)]])
def test_only_a_bot_with_allies_gives_up_its_attack_to_hold_an_enemy_for_a_turn(game, allies):
    stare = {"action": "attack", "reach": 9, "do": [{"compel": "freeze", "cycles": 1}]}
    rules = {"powers": {"stare": stare}}
    bout = Bout(hero(powers=["stare"], brawl=3), foe(), *allies, ruleset=game, rules=rules)
    assert bool(played_out(bout, 3).events("power")) == bool(allies)
