"""Who could hit a cell, against every turn that the engine lets the enemy take."""

from contextlib import suppress

import pytest

from tactic.core.engine import engine
from tactic.core.engine.report import answers
from tactic.core.engine.view import STORYTELLER, Seat, view
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.seat.guesses import guessed_views
from tactic.seat.threats import Threats, worst_first
from tests.support import Bout, foe, hero

YARD = """
....#.....
....#..,..
.o..#.....
.......#..
"""


def threats(bout, cell, side=None):
    seen = bout.table.view(Seat(side))
    return worst_first(Threats(guessed_views(seen), "Ash").at(seen.known.board.grid.cell(cell)))


def can_be_attacked(state):
    """Try each of Foe's moves, and each place that a leap could land, and then every attack."""
    prompt, seen = engine.prompts(state)[0], view(state, STORYTELLER)
    ways = (
        a
        for verb in ("move", "leap")
        for o in prompt.enabled(verb)
        for a in answers(seen, prompt, o)
    )
    for cell in {state.fighters["Foe"].at, *(state.board.grid.cell(way.target) for way in ways)}:
        there = replace(
            state, fighters={**state.fighters, "Foe": replace(state.fighters["Foe"], at=cell)}
        )
        for option in prompt.enabled("attack"):
            with suppress(Refused):
                if engine.aim(there, "Foe", option).preview(state.fighters["Ash"].at).forecast.mean:
                    return True
    return False


@pytest.mark.parametrize("ruleset", ["w20", "met"])
@pytest.mark.parametrize("arms", [[], ["heavy pistol"]])
def test_a_cell_is_threatened_just_if_some_turn_attacks_it(ruleset, arms):
    enemy = foe(at="B1", initiative=40, wits=5, weapons=arms)
    bout = Bout(hero(at="J4"), enemy, terrain=YARD, ruleset=ruleset)
    state, found = bout.state, {}
    for cell in filter(state.board.walkable, range(2, 40)):
        moved = {**state.fighters, "Ash": replace(state.fighters["Ash"], at=cell)}
        name = state.board.grid.name(cell)
        found[name] = can_be_attacked(replace(state, fighters=moved))
        assert bool(threats(bout, name)) == found[name], name
    assert set(found.values()) == {True, False}


def test_with_cards_the_reach_is_that_of_the_card_that_moves_furthest():
    bout = Bout(hero(at="T1"), foe(athletics=3), ruleset="streetfighter")
    reached = [name for name in "CDEFGHIJ" if threats(bout, f"{name}1")]
    assert reached == list("CDEF")


def test_the_worst_comes_first_and_the_unseen_are_left_out():
    gunman = foe(name="Gunman", at="M1", weapons=["rifle"], firearms=4)
    lurker = foe(name="Lurker", at="C2", hidden=True)
    bout = Bout(hero(), foe(), gunman, lurker)
    assert [threat.enemy.name for threat in threats(bout, "B2", "us")] == ["Gunman", "Foe"]


def test_the_odds_are_those_of_standing_in_the_cell():
    dark = {"light": {"level": "dark"}}
    terrain = ".............^...\n" + "." * 17
    enemy = foe(at="P1", weapons=["heavy pistol"], conditions=["held"])
    bout = Bout(hero(at="O1"), enemy, terrain=terrain, rules=dark)
    lit, unlit = (threats(bout, cell)[0].odds.last for cell in ("L1", "H1"))
    state = bout.play("place Ash at H1").state
    there = state.ruleset.forecast(state, state.fighters["Foe"], state.fighters["Ash"], "", "")
    assert unlit.hit == there.hit < lit.hit
