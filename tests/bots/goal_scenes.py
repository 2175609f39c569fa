"""A scene for each kind of goal, in any ruleset, and a bot that is blind to goals."""

import tempfile
from pathlib import Path

import tomli_w

from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.rules.common.battle_plans import USUAL_PLAN
from tactic.rules.common.tactics import tactics_for
from tactic.storage.encounters.encounters import read_encounter

YARD = """
....................
....................
......##....##......
......##....##......
....................
....................
......##....##......
......##....##......
....................
....................
"""
ZONES = {"van": ["S4:T7"], "well": ["J5:K6"]}


def tough(name, side, at, **keys):
    traits = {"strength": 3, "dexterity": 3, "stamina": 3, "athletics": 2}
    return {"name": name, "side": side, "at": at, **traits, **keys}


def weakling(name, side, at, **keys):
    return {"name": name, "side": side, "at": at, "strength": 1, "stamina": 1, "health": 3, **keys}


def _band(side, *cells):
    return [tough(f"{side.title()} {n}", side, cell) for n, cell in enumerate(cells, 1)]


# In each, the goal is that of "us", who are outnumbered.
SCENES = {
    "reach": (
        {"reach": "van", "who": "Cub"},
        [weakling("Cub", "us", "A5"), *_band("us", "C4", "C6"), *_band("them", "N2", "P5", "N9")],
    ),
    "carry": (
        {"reach": "van", "who": "Cub"},
        [
            weakling("Cub", "us", "E5", conditions=["immobilized"]),
            *_band("us", "C4", "C6"),
            *_band("them", "N2", "P5", "N9"),
        ],
    ),
    "hold": (
        {"hold": "well", "cycles": 2},
        [*_band("us", "E4", "E6"), *_band("them", "T1", "T5", "T10")],
    ),
    "survive": ({"survive": 6}, [*_band("us", "H5"), *_band("them", "P2", "P5", "P9")]),
    "guard": (
        {"survive": 8, "who": "Cub"},
        [weakling("Cub", "us", "F5"), *_band("us", "G5", "G6"), *_band("them", "N2", "P5", "N9")],
    ),
    "drop": (
        {"drop": "Boss"},
        [
            *_band("us", "C4", "C6"),
            weakling("Boss", "them", "P5"),
            *_band("them", "N2", "M5", "N9"),
        ],
    ),
}


def arm(fighter, ruleset):
    """Gives the tough ones some skill, in the ruleset's own terms."""
    if fighter.get("health") or "brawl" in fighter:
        return fighter
    skill = {"punch": 3, "kick": 2} if ruleset == "streetfighter" else {"brawl": 3, "melee": 3}
    return {**skill, **({} if ruleset == "streetfighter" else {"weapons": ["knife"]}), **fighter}


def scene_text(fighters, ruleset="w20", goals=(), terrain=YARD, **keys):
    scene = {"name": "Yard", "ruleset": ruleset, "map": {"terrain": terrain}, **keys}
    scene |= {"zones": ZONES} if terrain == YARD else {}
    goals = [{"side": "us", **goal} for goal in goals]
    return tomli_w.dumps({**scene, "fighter": [arm(f, ruleset) for f in fighters], "goal": goals})


def first_state(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        path.write_text(text, "utf-8")
        return read_encounter(path, (), None).state


def scene(kind, ruleset, **keys):
    goal, fighters = SCENES[kind]
    return first_state(scene_text(fighters, ruleset, [goal], **keys))


def blind(view, prompt, luck):
    """The tactician as it would play if nobody had a goal."""
    known = replace(view.known, scene=replace(view.known.scene, goals=()))
    seen = View(view.seat, known, view.waiting, view.sides, view.sighted)
    return (
        tactics_for(known).choose(seen, Prompt(known, prompt.who), luck, USUAL_PLAN)
        or prompt.default
    )
