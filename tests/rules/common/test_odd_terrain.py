"""Whatever terrain a map may define can be played on, tried with generated legends."""

from random import Random

import pytest

from tactic.bots import random_bot, tactician
from tactic.core.board.grid import Grid
from tactic.core.engine import engine
from tactic.core.engine.view import Seat, view
from tactic.lab.contact import turns_to_contact
from tactic.rules import RULESETS
from tactic.storage.encounters.reachability import parted
from tactic.tui.board.marks import Marks, previewed
from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.parts.cell_notes import describe_cell
from tactic.tui.style.look import Look
from tests.support import Bout, foe, garou
from tests.tui.pictures import drawn

KINDS = (
    *("floor", "rough", "shallow_water", "deep_water", "low_cover", "car", "ladder", "wall"),
    *("tree", "closed_door", "open_door", "gap", "gap", "fire", "off_map"),
)
OVERRIDES = {
    "cost": (0, 1, 1, 2, 99),
    "blocks_sight": (True, False),
    "cover": (True, False),
    "breaks": (0, 1),
    "lifts": (0, 1),
    "throws": (0, 1),
}
SHEETS = ({"sheet": "ahroun", "form": "crinos"}, {"sheet": "gunman"}, {"sheet": "wolf-scout"})


def odd_terrain(random):
    own = {key: random.choice(values) for key, values in OVERRIDES.items() if random.random() < 0.5}
    return {"like": random.choice(KINDS), **own}


def generated(seed, ruleset):
    """Four fighters, two of them on odd ground that can be walked on."""
    random = Random(seed)
    grid = Grid(random.choice(("hex", "square")), *random.choice(((9, 1), (2, 6), (7, 5))))
    legend = {mark: odd_terrain(random) for mark in "abcd"}
    legend["a"]["cost"] = random.choice((1, 2))
    size = grid.width * grid.height
    marks = random.choices("..aabcd_#", k=size)
    heights = random.choices(random.choice(("0", "0001", "0139z")), k=size)
    fighters = []
    for number, cell in enumerate(random.sample(range(size), 4)):
        marks[cell] = "a" if number < 2 else "."
        sheet = {} if ruleset == "streetfighter" else random.choice(SHEETS)
        fighters.append(sheet | {"name": f"F{number}", "side": "xy"[number % 2]})
        fighters[-1]["at"] = grid.name(cell)

    def drawn(cells):
        return "\n".join("".join(cells[n : n + grid.width]) for n in range(0, size, grid.width))

    rules = {"bots": {"draw_after": 2}, "fog": {"on": random.random() < 0.3}}
    layers = {"terrain": drawn(marks), "heights": drawn(heights), "legend": legend}
    return Bout(*fighters, seed=seed, grid=grid.shape, ruleset=ruleset, rules=rules, **layers)


def survey(state):
    """Ask what `check`, `range` and the sandbox do."""
    assert sorted(side for group in parted(state) for side in group) == sorted(state.sides)
    for fighter in state.standing():
        reach = state.ruleset.reach(state, fighter)
        threats = state.ruleset.threats(state, fighter)
        contact = turns_to_contact(state, fighter, leaping=True)
        assert all(map(state.board.walkable, (*reach.run, *reach.leap, *threats, *contact)))


def point_everywhere(view, prompt):
    """Draw every cell and put the cursor on it, with each action that can be aimed."""
    home = Chooser(view, prompt)
    aimed = [Chooser(view, prompt, option=o) for o in prompt.enabled() if o.takes == "cell"]
    for chooser in (home, *aimed):
        assert chooser.stops
        for look in (Look(), Look(0)):
            assert drawn(chooser.scene, look, marks=Marks(0))
        for cell in range(len(view.known.board.map.terrain)):
            previewed(chooser.scene, chooser.verdict(cell).path, cell)
            assert describe_cell(view, cell)


def try_each_option(state, prompt, random):
    for option in prompt.enabled():
        if option.takes in ("cell", "fighter"):
            aim = engine.aim(state, prompt.who, option)
            for cell in random.sample(aim.targets(), min(len(aim.targets()), 2)):
                engine.apply(state, prompt.answer(option, aim.preview(cell).target))


def exercise(seed, ruleset):
    table, random = generated(seed, ruleset).table, Random(seed)
    survey(table.state)
    table.bots = {"x": tactician.choose, "y": (tactician, random_bot)[seed % 2].choose}
    table.play_out()
    assert table.state.result
    for state in [moment.state for moment in table.history.past][::6]:
        assert all(state.board.walkable(f.at) for f in state.fighters.values() if not f.gone)
        for prompt in engine.prompts(state)[:1]:
            try_each_option(state, prompt, random)
            seen = view(state, Seat(state.fighters[prompt.who].side))
            point_everywhere(seen, next(p for p in seen.prompts if p.who == prompt.who))


def test_a_rope_over_a_gap_can_be_walked_along_and_landed_on():
    legend = {"r": {"like": "gap", "cost": 2}}
    bout = Bout(garou(strength=9), foe(at="F1"), terrain=".rrr..", grid="square", legend=legend)
    reach = bout.reach()
    assert (reach.move, reach.run) == ({1: 2}, {1: 2, 2: 4, 3: 6})
    assert list(reach.leap) == [1, 2, 3, 4]
    ash = bout.play("dice 9 9 9 9 9 9 9 9 9; Ash: leap C1").state.fighters["Ash"]
    assert (ash.at, ash.out) == (2, "")


def test_under_fog_a_side_still_knows_the_last_crate_once_it_is_lifted():
    setting = {
        "legend": {"c": {"like": "low_cover", "name": "crate"}},
        "rules": {"fog": {"on": True}},
    }
    bout = Bout(garou(strength=9), foe(at="F1"), terrain=".c....", **setting).play("Ash: lift B1")
    for side in ("us", "them"):
        seen = bout.table.view(Seat(side))
        assert "crate" in " ".join(seen.panel("Ash").lines).casefold()


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(8))
def test_any_terrain_can_be_surveyed_fought_on_and_drawn(seed, ruleset):
    exercise(seed, ruleset)
