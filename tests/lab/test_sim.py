import csv
import json
import math
import os
import re
import signal
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

import tactic
from tactic.lab.playing.bot_fight import seed_of
from tactic.storage.saves.saves import read_save
from tests import support
from tests.support import encounter, foe, hero
from tests.terminal import TACTIC, Terminal

HISPO = ("--vary", "forms.hispo.steps=6,7")
CHANGE = ("duel", "-n", 30, "--seed", 1, "--vary", "fighter.Rival.stamina=3,6")


def test_a_seventh_step_brings_the_first_bite_sooner_at_9_distances(cli):
    on_foot = ("--bot", "pack=charger", "--bot", "rivals=idle", "--set", "bots.draw_after=4")
    # 13 is the fewest fights whose sign test, 2 / 2**13, passes 5% shared among 39 * 4 tests.
    found = cli(
        "sim", "duel", "-n", 13, "--jobs", 1, *HISPO, "--vary", "distance=2..40", *on_foot, "--json"
    ).json
    for variant in found["variants"]:
        steps, yards = variant["set"].values()
        # Full Moves of twice the steps, and then one move and a bite from a yard off.
        assert variant["turns_to_contact"]["value"] == 1 + max(
            math.ceil((yards - 1 - steps) / (2 * steps)), 0
        )
    assert "pack makes contact sooner at 9 of 39 distances (8, 20-22, 32-36)" in found["summary"][0]
    assert found["bots"] == {"pack": "charger", "rivals": "idle"}


def test_the_manual_s_study_is_what_its_command_prints(cli):
    # A change to the bots moves these figures. If this fails, run the whole study again.
    page = (support.ROOT / "docs" / "lab.md").read_text("utf-8")
    command = re.search(r"^tactic (sim duel .*none,opportunity)$", page, re.MULTILINE)[1]
    wins = cli(*command.split(), "--json").json["variants"][1]["difference"]["win_rate"]["pack"]
    assert f"({100 * wins['low']:+.1f} to {100 * wins['high']:+.1f})" in page


@pytest.mark.parametrize("fight", ["rooftops", "sparring"])
def test_a_simulated_fight_is_the_one_that_a_table_plays_and_is_counted_from_its_log(cli, fight):
    played = cli("run", fight, "--auto", "--seed", seed_of(5, 1), "--json").json
    start = cli("run", fight, "--json").json["fighters"]
    (variant,) = cli("sim", fight, "-n", 1, "--seed", 5, "--json").json["variants"]

    def events(type):
        return [event for event in played["events"] if event["type"] == type]

    assert variant["wins"][played["winner"]] == 1
    assert {
        key: variant[key]["value"] for key in ("cycles", "damage", "leaps", "falls", "rage_spent")
    } == {
        "cycles": played["cycle"],
        "damage": sum(event["levels"] for event in events("damage")),
        "leaps": len(events("leap")),
        "falls": len(events("fall")),
        "rage_spent": sum(
            a.get("rage", 0) - b.get("rage", 0)
            for a, b in zip(start, played["fighters"], strict=True)
        ),
    }
    assert {cell for event in events("move") for cell in event["path"]} <= set(
        variant["heat"]["walked"]
    )


def test_results_are_the_same_for_any_number_of_workers_and_whatever_was_played_before(cli):
    study = ("sim", "rooftops", "-n", 20, "--seed", 2, *HISPO, "--json")
    cli("sim", "rooftops", "-n", 15, "--jobs", 1)
    assert cli(*study, "--jobs", 1).out == support.tactic(*study, "--jobs", 2).stdout


def test_a_variant_in_a_sweep_comes_out_as_it_does_alone(cli):
    study = ("sim", "duel", "-n", 20, "--seed", 3, "--jobs", 1, "--json", "--vary")
    swept = cli(*study, "distance=10..14").json["variants"][-1]
    alone = json.loads(support.tactic(*study, "distance=14").stdout)["variants"][-1]
    assert all(swept[key] == alone[key] for key in ("set", "wins", "damage", "heat"))


def test_a_dask_cluster_gives_the_same_results(cli):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, protocol="tcp", **local) as cluster:
        spread = support.tactic("sim", *CHANGE, "--json", "--scheduler", cluster.scheduler_address)
    assert (spread.stdout, spread.stderr) == (cli("sim", *CHANGE, "--json").out, "")


def test_variants_share_seeds_so_a_rule_that_is_never_used_changes_nothing(cli):
    done = cli("sim", "duel", "-n", 20, "--vary", "fall.gap_depth=30,40")
    assert "no detectable difference in wins" in done.out
    assert "every fight went the same" in done.out


def test_a_large_change_is_put_in_words(cli):
    done = cli("sim", "duel", "-n", 60, "--seed", 1, "--vary", "fighter.Rival.health=7,30")
    named = "fighter.Rival.health=30, against fighter.Rival.health=7"
    assert re.search(rf"{named}: pack wins \d\d\.\d points less often", done.out)
    assert "not played" not in done.out
    assert all(title in done.out for title in ("Where they walked", "Wins for pack", "Cycles"))


def test_the_first_flipped_fight_can_be_opened(cli):
    flip = cli("sim", *CHANGE, "--json").json["variants"][1]["difference"]["first_flip"]["fight"]
    for name, which in (("flip", "flip"), ("new", f"2:{flip}"), ("old", f"1:{flip}")):
        assert cli("sim", *CHANGE, "--replay", which, "--save", f"{name}.jsonl").status == 0
    old, new = (read_save(Path(f"{name}.jsonl"))[0].past[-1].state for name in ("old", "new"))
    assert old.result.winner != new.result.winner
    assert Path("flip.jsonl").read_text() == Path("new.jsonl").read_text()
    assert cli("replay", "flip.jsonl", "--export", "-").status == 0


def test_users_text_stays_text_in_the_csv_and_the_page(cli):
    sides = "=1+1", "<script>狼"
    Path("odd.toml").write_text(encounter(hero(side=sides[0]), foe(side=sides[1])), "utf-8")
    vary = ("--vary", "fighter.Ash.strength=2,9", "--vary", "distance=1,4")
    found = cli(
        "sim", "odd.toml", "-n", 15, *vary, "--csv", "a.csv", "--report", "a.html", "--json"
    ).json
    with Path("a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["wins =1+1"]) for row in rows] == [v["wins"]["=1+1"] for v in found["variants"]]
    assert not [text for row in rows for text in (*row, *row.values()) if text.startswith("=")]
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(Path("a.html").read_text("utf-8"))
    assert "<script>狼 wins" in texts
    assert "svg" in dict(tags) and "script" not in dict(tags)
    assert not [key for _, keys in tags for key, _ in keys if key in ("src", "href")]


def test_ctrl_c_reports_what_is_finished():
    command = [*TACTIC, "sim", "duel", "-n", "100000", "--jobs", "2", *HISPO, "--json"]
    with Terminal(command, stdout=subprocess.PIPE, start_new_session=True) as terminal:
        shown = b""
        while not re.search(rb"\d:\d\d.*left.*[1-9]\d\d+/200000", shown):
            shown += terminal.read(30)
        os.killpg(terminal.process.pid, signal.SIGINT)
        found = json.loads(terminal.process.communicate(timeout=30)[0])
        assert (terminal.process.returncode, found["interrupted"]) == (130, True)
        for variant in found["variants"]:
            assert (
                0 < variant["fights"] == sum(variant["wins"].values()) + variant["draws"] < 100_000
            )
        assert b"Traceback" not in terminal.drain(0.2)[0]


BITER = """
def first(prompt, *verbs):
    options = (option for option in prompt["options"] if option["verb"] in verbs)
    return next((line for option in options for line in option["commands"]), None)

def choose(view, prompt, random):
    return first(prompt, "attack") or prompt["default"]

def cheat(view, prompt, random):
    return "Maren: move AR1"

def dither(view, prompt, random):
    return first(prompt, "full", "cancel")
"""


def test_a_user_s_bot_plays_from_a_file_on_workers(tmp_path):
    (tmp_path / "mine.py").write_text(BITER)
    bots = ("--bot", "pack=mine.py:choose", "--bot", "rivals=idle", "--vary", "distance=1")
    done = support.tactic("sim", "duel", "-n", 4, "--jobs", 2, *bots, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["variants"][-1]["wins"] == {"pack": 4, "rivals": 0}


NOISY = """import json
print("loading")

def chatter(view, prompt, random):
    print("thinking")

def stumble(view, prompt, random):
    return parse("{")

def parse(text):
    return json.loads(text)
"""


@pytest.mark.parametrize(("bot", "jobs"), [("noisy.py:chatter", 1), ("noisy:chatter", 2)])
def test_what_a_user_s_bot_prints_stays_out_of_the_json(tmp_path, bot, jobs):
    (tmp_path / "noisy.py").write_text(NOISY)
    study = ("sim", "duel", "-n", 1, "--jobs", jobs, "--bot", f"pack={bot}", "--json")
    done = support.tactic(*study, cwd=tmp_path)
    assert json.loads(done.stdout)["bots"]["pack"] == bot
    assert "loading" in done.stderr and "thinking" in done.stderr


@pytest.mark.parametrize(("more", "fight"), [((), 1), (("--replay", 3, "--save", "a.jsonl"), 3)])
def test_a_user_s_bot_that_fails_is_given_its_line_and_its_fight(cli, more, fight):
    Path("noisy.py").write_text(NOISY)
    done = cli("sim", "duel", "-n", 5, "--seed", 7, "--bot", "pack=noisy.py:stumble", *more)
    assert f"Fight 1:{fight} of seed 7 (its own seed is {seed_of(7, fight)})" in done.err
    assert "failed at line 11 of noisy.py: JSONDecodeError" in done.err


def test_a_user_s_bot_that_fails_to_load_is_given_its_line(cli):
    Path("bad.py").write_text("\nimport no_such_module\n")
    assert "loaded at line 2 of bad.py" in cli("sim", "duel", "--bot", "pack=bad.py:go").err


def test_a_user_s_bot_sees_only_its_side_s_view():
    seen = set()

    def spy(view, prompt, random):
        seen.update((f["name"], "rage" in f or "willpower" in f) for f in view["fighters"])

    tactic.simulate(
        "warehouse", 1, bots={"pack": spy, "company": "idle"}, rules={"bots.draw_after": 1}
    )
    assert ("Maren", True) in seen and ("Lookout", False) in seen
    assert "Odile" not in dict(seen)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("--vary", "forms.hispo.step=6,7"), "no such rule"),
        (("--bot", "pack=genius"), "no bot"),
        (("--bot", "wolves=random"), "no side"),
        (("--bot", "pack=mine.py:missing"), "cannot be loaded"),
        (("--bot", "pack=mine.py:cheat"), "was not offered"),
        (("--bot", "pack=mine.py:dither"), "never ends the turn"),
        (("--csv", "nowhere/a.csv"), "a folder that exists"),
        (("--replay", "flip", "--save", "a.jsonl"), "Vary something"),
        (("--replay", "1", "--save", "mine.py"), "left alone"),
        (("--replay", "100001", "--save", "a.jsonl"), "no fight 100001"),
    ],
)
def test_a_mistake_is_named_at_once(cli, arguments, complaint):
    Path("mine.py").write_text(BITER)
    done = cli("sim", "duel", "-n", 100_000, "--jobs", 1, *arguments)
    assert (done.status, done.out, complaint in done.err) == (2, "", True)


def test_a_save_is_played_on_from_where_it_stands(cli):
    Path("script.txt").write_text("set Rival lethal 6\nremove Maren\nundo\nset Rival rage 0\n")
    cli("run", "duel", "--script", "script.txt", "--save", "half.jsonl")
    assert (
        cli("sim", "half.jsonl", "-n", 20, "--seed", 1, "--json").json["variants"][0]["wins"][
            "pack"
        ]
        >= 18
    )
