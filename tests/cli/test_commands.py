import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import ROOT, encounter, far_foe, foe, garou, hero, tactic


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def test_run_follows_a_script_and_reports_json(cli):
    ulrich = garou(name="Ulrich", form="crinos", strength=4, dexterity=3, brawl=4, rage=5)
    gunmen = foe(name="Gunman", sheet="gunman", at=["C1", "F2"], armor="kevlar vest")
    write("alley.toml", encounter(ulrich, gunmen))
    lines = ["Ulrich: rage 2", "Ulrich: move B1", "dice 7 8 9 2 3 4 5 5  # three successes"]
    lines += ["Ulrich: attack Gunman 1 with claws", "Gunman 1: dodge", "Ulrich: end"]
    done = cli("run", "alley.toml", "--script", write("s.txt", "\r\n".join(lines)), "--json")
    assert (done.status, done.err, done.json["winner"]) == (0, "", None)
    expected = {
        "name": "Ulrich",
        "side": "us",
        "at": "B1",
        "form": "crinos",
        "damage": 0,
        "rage": 3,
    }
    assert expected.items() <= done.json["fighters"][0].items()
    events = {event["type"]: event for event in reversed(done.json["events"])}
    assert (events["round"]["cycle"], events["round"]["round"], events["move"]["path"]) == (
        1,
        0,
        ["B1"],
    )
    assert [events["roll"][key] for key in ("who", "for", "difficulty", "successes")] == [
        "Ulrich",
        "attack",
        6,
        3,
    ]


@pytest.mark.parametrize(
    ("line", "status", "hint"),
    [("Maren: move L4", 1, "steps away"), ("Maren: mov A2", 2, '"move"')],
)
def test_a_bad_script_line_is_named(cli, line, status, hint):
    done = cli("run", "footbridge", "--script", write("s.txt", f"# first\n{line}"))
    assert done.status == status
    assert re.match(f"s.txt: line 2: .*{hint}", done.err)


def test_a_fight_goes_on_from_its_save_as_if_it_had_never_stopped(cli):
    script = write("s.txt", "Maren: rage 2\nMaren: shift crinos\n")
    straight = cli("run", "footbridge", "--seed", 4, "--script", script, "--auto", "--json")
    cli("run", "footbridge", "--seed", 4, "--script", script, "--save", "half.jsonl")
    before = Path("half.jsonl").read_bytes()
    assert cli("run", "half.jsonl", "--auto", "--json").json == straight.json
    assert Path("half.jsonl").read_bytes() == before


def test_a_save_that_cannot_be_written_is_a_warning(cli):
    done = cli("run", "footbridge", "--auto", "--save", f"{write('file', '')}/fight.jsonl")
    assert (done.status, "Victory" in done.out, "not being saved" in done.err) == (0, True, True)


def test_range_and_the_order_of_house_rules(cli):
    write("f.toml", encounter(garou(form="hispo"), far_foe(), rules={"forms.hispo.steps": 4}))
    write("r.toml", "forms.hispo.steps = 5")
    flags = ([], ["--rules", "r.toml"], ["--set", "forms.hispo.steps=7", "--rules", "r.toml"])
    ranges = [cli("range", "f.toml", "ash", "--json", *more).json for more in flags]
    assert [found["steps"] for found in ranges] == [4, 5, 7]
    assert (ranges[0]["move"]["E1"], ranges[0]["run"]["I1"], "A1" in ranges[0]["move"]) == (
        4,
        8,
        False,
    )
    assert "@@" in cli("range", "f.toml", "Ash").out


def test_path(cli):
    write("m.toml", 'grid = "square"\nterrain = """\n..#.\n..#.\n"""')
    assert cli("path", "m.toml", "A1", "B2", "--json").json == {"cost": 1.5, "path": ["B2"]}
    assert cli("path", "m.toml", "A1", "B2", "--json", "--set", "grid.diagonal=3").json["cost"] == 2
    assert cli("path", "m.toml", "A1", "D1", "--json").json == {"cost": None, "path": None}
    assert cli("path", "m.toml", "A1", "D1").out.startswith("No route")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--strength", 1], {"height": 1, "long": 2, "difficulty": 3}),
        (["--strength", 2], {"height": 2, "long": 5, "difficulty": 4}),
        (["--strength", 12], {"height": 12, "long": 24, "difficulty": 14}),
        (["--strength", 8, "--form", "crinos"], {"height": 13, "long": 21, "difficulty": 10}),
        (["--strength", 5, "--form", "lupus"], {"height": 5, "long": 25}),
        (
            ["--strength", 9, "--spirit-strength"],
            {"height": 9, "long": 18, "double_difficulty": 16},
        ),
    ],
)
def test_lookup_leap(cli, flags, expected):
    assert expected.items() <= cli("lookup", "leap", *flags, "--json").json.items()


def test_lookup_weapons_and_armour(cli):
    klaive = cli("lookup", "weapon", "grand", "klaive", "--json").json
    assert [klaive[key] for key in ("difficulty", "damage", "reach", "silver")] == [7, 3, 2, True]
    # The 55 that every fight has come first, and then the library's.
    names = [weapon["name"] for weapon in cli("lookup", "weapon", "--json").json]
    assert names.index("spirit touch") >= 55
    assert re.search(r"heavy revolver +6 +lethal +35 +2 +6", cli("lookup", "weapon").out)
    assert re.search(r"flak vest +4 +2", cli("lookup", "armor", "Flak Vest").out)


def test_rules_gives_values_meanings_and_sources(cli):
    listed = cli("rules", "classic", "shot", "--json", "--set", "shot.far=8").json["rules"]
    assert {key: (rule["value"], rule["source"]) for key, rule in listed.items()} == {
        "shot.near": (7, "ruling"),
        "shot.far": (8, "ruling"),
    }
    assert re.search(r"forms.hispo.steps +6 +text +Steps", cli("rules").out)


def test_a_table_wide_rule_of_the_user_s_is_called_that_and_a_study_names_it(cli, home):
    (home / "rules").mkdir(parents=True)
    rule = 'everyone.bold.effects = [{ modify = "attack.dice", add = 1 }]'
    mine = write(home / "rules" / "mine.toml", f'{rule}\npowers.unused.action = "free"')
    assert "your own table-wide rules, powers" in cli("check", mine).out
    assert "Your table-wide rules" in cli("list").out
    found = cli("sim", "duel", "-n", 1, "--jobs", 1, "--json").json
    assert found["house_rules"] == {"everyone.bold.effects": [{"modify": "attack.dice", "add": 1}]}


def test_check_and_list(cli):
    good, bad = write("good.toml", "strength = 3"), write("bad.toml", "strenght = 3\nwits = -1")
    done = cli("check", good, bad, write("rules.toml", "grid.diagonal = 2"))
    assert (done.status, done.out.count("OK"), len(done.err.splitlines())) == (2, 2, 2)
    assert "rooftops" in cli("list", "--json").json["encounters"]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["run", "rooftop"], '"rooftops"'),
        (["run", "rooftops", "--set", "forms.hispo.step=7"], '"forms.hispo.steps"'),
        (["run", "rooftops", "--set", "defence.cost=fre"], '"free"'),
        (["run", "rooftops", "--set", "oops"], "KEY=VALUE"),
        (["sim", "duel", "--set", "fighter.Maren.brawl=5"], "--vary"),
        (["run", "rooftops", "--rules", "absent.toml"], "absent.toml"),
        (["run", "rooftops", "--ruleset", "w2"], '"w20"'),
        (["range", "rooftops", "Marin"], '"Maren"'),
        (["path", "rooftops", "A1", "Z1"], '"U1"'),
        (["play", "rooftops", "--as", "pak"], '"pack"'),
        (["play", "rooftops"], "needs a terminal"),
        (["lookup", "weapon", "klave"], '"klaive"'),
        (["rules", "w20", "grid.diagnal"], '"grid.diagonal"'),
    ],
)
def test_bad_usage_is_status_two_with_a_suggestion(cli, home, arguments, hint):
    done = cli(*arguments)
    assert (done.status, done.out, hint in done.err) == (2, "", True)
    assert not list(home.rglob("*.jsonl*"))


def test_a_scene_with_one_side_opens_in_peace_and_bots_leave_it_so(cli):
    write("alone.toml", encounter(hero()))
    report = cli("run", "alone.toml", "--auto", "--json").json
    assert (report["over"], report["cycle"], report["waiting"]) == (False, 0, ["Ash"])


def test_names_are_printed_as_they_are_and_never_as_markup_or_escapes(tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text(encounter(hero(name="[/red]x"), foe(name="狼\x1b[2J")), "utf-8")
    done = tactic("run", path, "--auto", "--seed", 1)
    assert (done.returncode, "[/red]x" in done.stdout, "\x1b" in done.stdout) == (0, True, False)


def test_the_version_is_the_package_s(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert cli("--version").out == f"tactic {version}\n"


def test_the_start_screen_does_not_wait_for_pydantic_or_the_rules():
    code = "import sys, tactic.cli.main, tactic.tui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydantic", "tactic.rules"}.intersection(loaded)
