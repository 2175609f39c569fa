"""How hard the bundled fights are, as the start screen shows it."""

import pytest

from tactic.storage import folders
from tactic.storage.difficulty import Difficulty, difficulties
from tactic.storage.encounters.encounters import read_encounter
from tactic.table.opening import Setup, open_fight
from tactic.table.sequels import NEXT_FIGHT, open_sequel
from tests.benchmarks.difficulty import measured
from tests.tui.driving import playing

SHELF = folders.bundled("encounter")
EVEN = [name for name in SHELF if name.endswith(folders.EVEN)]


def test_every_bundled_fight_has_a_difficulty():
    fights = [name for name, path in SHELF.items() if not read_encounter(path).state.scene.peace]
    assert list(difficulties()) == fights


@pytest.mark.parametrize("name", ["footbridge", "sparring"])
def test_it_is_what_the_bots_do_today(name):
    assert measured(name) == difficulties()[name], "Run python -m tests.benchmarks.difficulty."


@pytest.mark.parametrize("name", ["footbridge", "rooftops", "warehouse"])
def test_a_fight_is_even_or_has_a_version_that_is(name):
    assert difficulties()[name + folders.EVEN * (name + folders.EVEN in SHELF)].word == "even"


@pytest.mark.parametrize("name", EVEN)
def test_an_even_version_only_adds_enemies(name):
    even, usual = (read_encounter(SHELF[n]).state for n in (name, name.removesuffix(folders.EVEN)))
    added = even.fighters.keys() - usual.fighters.keys()
    assert {n: even.fighters[n] for n in usual.fighters} == usual.fighters
    assert added and all(even.fighters[n].side != "pack" for n in added)


def test_a_share_is_never_given_as_certain():
    assert Difficulty("pack", "easy", 98, 98).in_figures == "bots win 99% as pack"


async def test_the_start_screen_shows_it_and_starts_the_even_version():
    usual, even = (difficulties()[name] for name in ("footbridge", "footbridge-even"))
    async with playing() as player:
        await player.until_shown(f"First blood  {usual.in_figures}")
        rows = [line[:26].split() for line in player.text.splitlines()]
        assert any(row[-3:] == ["First", "blood", usual.word] for row in rows)
        await player.press("down")
        await player.until_shown(f"First blood, even  {even.in_figures}")
        await player.press("enter")
        assert "Gunman" in player.state.fighters


def test_the_next_fight_is_never_an_even_version():
    titles = []
    for name in ("footbridge", "footbridge-even"):
        table = open_sequel(open_fight(name, Setup(seed=1)).history, NEXT_FIGHT)
        titles.append(table.state.title)
        table.close()
    assert titles[0] == titles[1] and "First blood" not in titles[0]
