import math
from pathlib import Path

import pytest

from tactic.core.errors import BadInput
from tactic.lab.contact import turns_to_contact
from tactic.lab.sandbox import Sandbox, overlay
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tests.support import Bout, far_foe, garou


def sandbox(fight="duel"):
    return Sandbox(Source(folders.find("encounter", fight)))


@pytest.mark.parametrize(("form", "steps"), [("crinos", 3), ("hispo", 6), ("lupus", 8)])
def test_turns_to_contact_on_open_ground(form, steps):
    state = Bout(garou(form=form), far_foe()).state
    turns = turns_to_contact(state, state.fighters["Ash"], leaping=False)
    for cell in range(1, 30):
        assert turns[cell] == 1 + max(math.ceil((cell - 1 - steps) / (2 * steps)), 0)


def test_a_safe_leap_counts_only_when_leaps_do():
    state = Bout(garou(form="crinos", strength=5), far_foe(at="H1"), terrain="..__....").state
    maps = [turns_to_contact(state, state.fighters["Ash"], leaping=on) for on in (False, True)]
    assert [turns.get(5) for turns in maps] == [None, 1]


def test_old_and_new_ranges_are_shown_together():
    box = sandbox()
    box.change("forms.hispo.steps", 7)
    box.change("forms.hispo.leap_long", 4)
    grid, here = box.new.board.grid, box.fighter.at

    def marked(layer, tone):
        lights = overlay(box.old, box.new, "Maren", layer).lights
        return {grid.distance(here, cell) for cell, light in lights.items() if light.tone == tone}

    assert (marked("move", "gain"), marked("move", "loss")) == ({7}, set())
    # Strength 7 leaps 14 feet: 24 with the old bonus, and 18 with the new.
    assert marked("leap", "loss") == {7, 8}
    assert marked("threat", "loss") == {9}
    assert marked("contact on foot", "gain") >= {8, 20, 21, 22}


def test_a_bad_value_changes_nothing():
    box = sandbox()
    with pytest.raises(BadInput, match="whole number"):
        box.change("forms.hispo.steps", "fast")
    assert (box.changed, box.changes) == ({}, {})


def test_saved_changes_load_at_any_table(cli):
    box = sandbox()
    changes = {"forms.hispo.steps": 7, "leap.long": (3, 9), "fog.on": True, "defence.cost": "free"}
    for key, value in changes.items():
        box.change(key, value)
    box.save(Path("ours.toml"))
    rules = cli("rules", "--rules", "ours.toml", "--json").json["rules"]
    assert [rules[key]["value"] for key in changes] == [7, [3, 9], True, "free"]
