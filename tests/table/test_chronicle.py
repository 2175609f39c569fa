"""One table through many scenes: the party, the save, and the story."""

import os
from functools import partial

import pytest

from tactic.core.engine.report import report
from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.rules.changes import Change
from tactic.storage.saves import saves
from tactic.table.live.draft import Draft, snapshot
from tactic.table.opening import Setup, open_fight, open_to_host, open_to_play
from tactic.table.table import Table
from tests.support import encounter, far_foe, foe, garou, hero

REMOTE = Seat(remote=True)
KNACK = {"powers": {"knack": {"action": "free", "costs": {"willpower": 1}}}}


@pytest.fixture
def night(tmp_path):
    """Write three scenes, and return a function that gives the path of each."""
    pack = garou(powers=["knack", "speed of thought"], rules=KNACK), hero(name="Bo", at="A2")
    files = {
        "moot": encounter(*pack, name="Moot", players=["us"], next="raid"),
        "raid": encounter(
            hero(at="C3", strength=9),
            far_foe(),
            terrain=("." * 31 + "\n") * 6,
            name="Raid",
            players=["us"],
        ),
        "escape": encounter(
            foe(at="A1"), terrain=".....", grid="square", name="Escape", zones={"start": "D1:E1"}
        ),
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
    return lambda name: str(tmp_path / f"{name}.toml")


def play(table, script):
    for line in script.split(";"):
        table.enter(line.strip(), script=True)
    return table


def fighters(table):
    return {each["name"]: each for each in report(table.view(), [])["fighters"]}


def test_the_party_comes_as_it_stands_to_its_namesakes_places_or_near_them(night):
    table = open_fight(night("moot"), Setup(seed=1))
    play(table, "set Ash lethal 2; Ash: use knack; Ash: shift hispo; Ash: use speed of thought")
    play(
        table,
        "mark Ash blinded; mark Bo prone; mark Bo cursed for 5; orders Bo defend always; scene",
    )
    ash, bo = fighters(table)["Ash"], fighters(table)["Bo"]
    assert (ash["at"], ash["damage"], ash["form"], ash["rage"]) == ("C3", 2, "hispo", 2)
    assert (ash["conditions"], bo["conditions"]) == (["blinded"], ["cursed"])
    state = table.state
    assert state.board.grid.distance(state.fighters["Ash"].at, state.fighters["Bo"].at) == 1
    assert (state.fighters["Ash"].sheet.traits["strength"], state.title) == (2, "Raid")
    assert state.fighters["Bo"].orders == {"defend": "always"}
    assert fighters(play(table, "Ash: use knack"))["Ash"]["willpower"] == 0


def test_with_no_namesakes_they_come_to_the_start_zone_and_enemies_stay_behind(night):
    table = play(open_fight(night("moot"), Setup()), "scene raid; set Foe lethal 3; scene escape")
    assert {name: (each["at"], each["damage"]) for name, each in fighters(table).items()} == {
        "Ash": ("D1", 0),
        "Bo": ("E1", 0),
        "Foe": ("A1", 0),
    }


def test_a_scene_s_players_take_the_party_s_name_for_their_side(night):
    table = play(open_fight(night("moot"), Setup()), "scene warehouse")
    assert (table.state.fighters["Maren"].side, table.state.scene.players) == ("us", ("us",))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_table_keeps_its_ruleset_and_house_rules(ruleset):
    setup = Setup([Change("fog.yards", "7", "--set")], ruleset, 1)
    table = play(open_fight("rooftops", setup), "scene warehouse")
    assert (table.state.ruleset.name, table.state.rules.number("fog.yards")) == (ruleset, 7)
    table.play_out()
    assert table.state.result


def test_a_change_of_scene_can_be_undone_and_redone(night):
    table = play(open_fight(night("moot"), Setup()), "Ash: move J3")
    before, after = table.state, play(table, "scene").state
    assert play(table, "undo").state is before
    assert play(table, "redo").state is after


def test_a_scene_that_fails_to_load_leaves_the_table_as_it_was(night, tmp_path):
    (tmp_path / "raid.toml").write_text('map = "nowhere"', "utf-8")
    table = open_fight(night("moot"), Setup())
    before = table.state
    with pytest.raises(BadInput, match="nowhere"):
        table.enter("scene raid")
    with pytest.raises(BadInput, match="tactic check") as refusal:
        table.enter("scene raid", REMOTE)
    assert table.state is before
    assert tmp_path.name not in str(refusal.value)


def test_a_remote_storyteller_names_scenes_but_never_a_path(night):
    table = open_fight(night("moot"), Setup())
    for path in (night("raid"), "./raid", "../raid", "raid.toml"):
        with pytest.raises(BadInput, match="There is no encounter"):
            table.enter(f"scene {path}", REMOTE)
    table.enter("scene escape", REMOTE)
    assert table.state.title == "Escape"
    with pytest.raises(Refused, match="Only the Storyteller"):
        table.enter("scene raid", Seat("us", frozenset({"Ash"}), remote=True))


def test_an_event_can_move_the_table_on(night, tmp_path):
    event = {"enters": "gate", "rulings": ["scene raid"]}
    path = tmp_path / "road.toml"
    path.write_text(encounter(hero(), zones={"gate": ["J1"]}, event=event, players=["us"]), "utf-8")
    table = play(open_fight(str(path), Setup()), "Ash: move J1")
    assert table.state.title == "Raid"
    assert fighters(play(table, "undo"))["Ash"]["at"] == "A1"


def test_a_lone_player_can_go_on_and_bots_take_the_new_side(night, tmp_path):
    table = open_to_play(night("moot"), Setup(seed=1), "us", tmp_path / "alone.jsonl")
    table.enter("scene", Seat("us"))
    assert table.auto_answers.is_bot(table.state.fighters["Foe"])
    table.close()


def chronicle(night, path, scenes):
    table = open_to_host(night("moot"), Setup(seed=1), path)
    table.start_saving()
    for number in range(2, scenes + 1):
        table.chat("Ash", f"On to {number}")
        play(table, f"scene {('raid', 'escape')[number % 2]}; set Bo bashing {number % 5}")
    table.close()
    return table


def story(history):
    return [event.text for event in (*saves.earlier_story(history), *history.story())]


@pytest.mark.parametrize("scenes", [2, 3, 7])
def test_the_same_command_resumes_it_with_one_story(night, tmp_path, scenes):
    path = tmp_path / "night.jsonl"
    before = chronicle(night, path, scenes)
    table = open_to_host(night("moot"), Setup(seed=1), path)
    assert (table.state, story(table.history)) == (before.state, story(before.history))
    assert len(table.history.past) <= 4
    table.start_saving()
    play(table, "undo; undo; Ash: shift lupus").close()
    whole, notices = saves.read_save(path)
    assert (whole.past[-1].state, notices) == (table.state, [])
    assert story(whole) == story(table.history)
    assert (table.state.scene.number, "Ash: On to 2" in story(whole)) == (scenes - 1, True)


def test_undoing_back_through_scenes_reads_as_much_as_it_takes(night, tmp_path):
    path = tmp_path / "night.jsonl"
    chronicle(night, path, 8)
    table = open_fight(str(path), Setup(), path)
    table.start_saving()
    play(table, "; ".join(["undo"] * 7)).close()
    recent = saves.read_save(path, recent=True)[0]
    assert (recent.past[-1].state, story(recent)) == (table.state, story(table.history))


def test_a_change_of_scene_that_is_cut_short_leaves_the_scene_before(night, tmp_path):
    path = tmp_path / "night.jsonl"
    before = chronicle(night, path, 5).history.past[-3].state
    content = path.read_bytes()
    path.write_bytes(content[: content.rindex(b'{"scene":') + 500])
    table = open_to_host(night("moot"), Setup(), path)
    assert table.state == before
    assert "cut short" in table.notices[0]
    table.start_saving()
    play(table, "scene moot").close()
    assert saves.read_save(path)[0].past[-1].state == table.state


def test_a_roll_is_changed_after_a_chronicle_is_reopened(night, tmp_path):
    path = tmp_path / "night.jsonl"
    chronicle(night, path, 4)
    for successes in (1, 2):
        table = open_to_host(night("moot"), Setup(), path)
        table.start_saving()
        play(table, "roll 5; " * (successes == 1) + f"change check {successes}").close()
        rolls = [event for event in table.history.past[-1].events if event.type == "roll"]
        assert rolls[0].data["successes"] == successes


@pytest.mark.parametrize("first_tail", [100, 50_000, 1 << 20])
def test_opening_reads_no_further_back_than_it_needs(night, tmp_path, monkeypatch, first_tail):
    monkeypatch.setattr(saves, "_FIRST_TAIL", first_tail)
    path = tmp_path / "night.jsonl"
    before = chronicle(night, path, 9)
    history, content = saves.read_save(path, recent=True)[0], path.read_bytes()
    assert (history.past[-1].state, history.past[0].state.scene.number) == (before.state, 8)
    assert (history.players, history.stored.lines) == (("us",), content.count(b"\n"))
    assert history.stored.earlier() + history.stored.tail == content


@pytest.mark.skipif(os.name != "posix", reason="an open file cannot be deleted")
@pytest.mark.parametrize("copied", [False, True])
def test_the_unread_scenes_are_in_a_save_that_is_written_again(night, tmp_path, copied):
    path, copy = tmp_path / "night.jsonl", tmp_path / "copy.jsonl"
    before = chronicle(night, path, 6)
    table = open_to_host(str(path), Setup(), copy if copied else path)
    table.start_saving()
    path.unlink()
    play(table, "scene moot").close()
    whole, notices = saves.read_save(table.journal.path)
    assert (table.trouble, notices, whole.past[:-1]) == ("", [], before.history.past)
    assert story(table.history) == story(whole)
    assert saves.read_save(table.journal.path, recent=True)[0].past[-1].state == table.state


def test_a_draft_copies_one_scene_and_its_commands_and_undos_reach_the_table(night, tmp_path):
    table = chronicle(night, tmp_path / "night.jsonl", 6)
    assert len(snapshot(table).history.past) == 2
    for line, scene, moments in (("scene escape", 7, 12), ("undo", 6, 11), ("redo", 7, 12)):
        draft = Draft(table, partial(Table.enter, line=line))
        draft.work_out([REMOTE])
        draft.commit()
        assert (table.state.scene.number, len(table.history.past)) == (scene, moments)
