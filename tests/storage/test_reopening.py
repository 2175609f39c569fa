"""A reopened save is the same fight: in content, in order, and in how it plays on."""

import sys
from contextlib import closing, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random

import pytest

from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.rules.changes import Change
from tactic.storage.saves import records
from tactic.storage.saves.saves import read_save
from tactic.table.commands.rulings import all_rulings
from tactic.table.opening import Setup, open_fight
from tactic.table.table import Table
from tests.support import encounter, foe, hero

MAUL = {"kind": "blunt", "difficulty": 6, "damage": 2, "type": "lethal", "reach": 1}


def in_order(value):
    """Nested lists, which are equal only if the order of every mapping is the same."""
    if is_dataclass(value):
        return [in_order(getattr(value, field.name)) for field in fields(value) if field.init]
    if isinstance(value, dict):
        return [(key, in_order(each)) for key, each in value.items()]
    return list(map(in_order, value)) if isinstance(value, list | tuple) else value


def assert_same(reopened, played):
    assert (len(reopened.past), len(reopened.undone)) == (len(played.past), len(played.undone))
    pairs = zip(reopened.past + reopened.undone, played.past + played.undone, strict=True)
    for ours, theirs in pairs:
        states = [records.whole(moment.state) for moment in (ours, theirs)]
        rules = [list(state.pop("rules").items()) for state in states]
        assert rules[0] == rules[1]
        assert in_order(states[0]) == in_order(states[1]), theirs.command
        assert in_order(ours.events) == in_order(theirs.events)
        assert (ours.command, ours.automatic) == (theirs.command, theirs.automatic)


def any_ruling(table, random, verb=""):
    if verb == "remove" and len(table.state.fighters) < 3:
        return
    state, rulings = table.state, all_rulings(table.state, table.history.past)
    ruling, values = rulings[verb or random.choice(list(rulings))], []
    for field in ruling.fields:
        offers = field.offers(state, values)
        if not offers and field.kind == "fighter":
            return
        offers = offers or ["1", "2", "3"]
        if field.kind == "cell":
            offers = [state.board.grid.name(random.randrange(len(state.board.map.terrain)))]
        values.append("" if field.optional and random.random() < 0.5 else random.choice(offers))
    table.enter(f"{ruling.verb} {ruling.line(values)}")


def play_on(table, moves):
    for _ in range(moves):
        if waiting := table.view().waiting:
            with suppress(Refused):
                table.submit(table.auto_answers.suggestion(table.state, waiting[0]))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(3))
def test_after_any_moves_rulings_undos_and_changes(tmp_path, ruleset, seed):
    path, random = tmp_path / "fight.jsonl", Random(f"{ruleset}{seed}")
    fight = ("tag-bout", "warehouse", "rooftops")[seed % 3]
    with closing(open_fight(fight, Setup(ruleset=ruleset, seed=seed), path)) as table:
        table.start_saving()
        play_on(table, 20)
        for _ in range(60):
            what = random.choice(["move", "move", "", "", "", "remove", "change", "undo", "redo"])
            with suppress(Refused, BadInput):
                if what == "move":
                    play_on(table, 3)
                elif what in ("undo", "redo"):
                    table.enter(what)
                else:
                    any_ruling(table, random, what)
                    if what == "remove":
                        any_ruling(table, random, "change")
    assert_same(read_save(path)[0], table.history)
    # Opening it for play rewrites it, which must change nothing either.
    with closing(open_fight(str(path), Setup(), path)) as rewritten:
        rewritten.start_saving()
    tables = Table(read_save(path)[0]), Table(table.history)
    for each in tables:
        play_on(each, 15)
    assert_same(tables[0].history, tables[1].history)


@pytest.fixture
def struck(cli):
    """A save in which Ash has attacked, so that there is a roll to change."""
    fighters = hero(), foe(name="Second", at="C3"), foe(health=20)
    Path("fight.toml").write_text(encounter(*fighters), "utf-8")
    Path("script.txt").write_text("Ash: attack Foe\n")
    cli("run", "fight.toml", "--script", "script.txt", "--seed", 1, "--save", "fight.jsonl")
    return Path("fight.jsonl")


def test_a_fighter_who_is_brought_back_keeps_their_place(struck):
    with closing(open_fight(str(struck), Setup(), struck)) as table:
        table.start_saving()
        table.enter("remove Second")
        table.enter("change attack to 1")
    assert list(read_save(struck)[0].past[-1].state.fighters) == ["Ash", "Second", "Foe"]


def test_a_house_rule_that_is_taken_back_stays_so(struck):
    maul = [Change(f"weapons.maul.{key}", value, "test") for key, value in MAUL.items()]
    with closing(open_fight(str(struck), Setup(maul), struck)) as table:
        table.start_saving()
        table.enter("change attack to 1")
    assert_same(read_save(struck)[0], table.history)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_sheet_in_a_folder_whose_name_is_not_utf_8(tmp_path):
    folder = tmp_path / "caf\udce9"
    folder.mkdir()
    (folder / "ash.toml").write_text("strength = 3\n")
    (folder / "fight.toml").write_text(encounter(hero(sheet="ash.toml"), foe()), "utf-8")
    with closing(open_fight(str(folder / "fight.toml"), Setup(), folder / "a.jsonl")) as table:
        table.start_saving()
    assert_same(read_save(folder / "a.jsonl")[0], table.history)
