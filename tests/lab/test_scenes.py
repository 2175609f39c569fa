"""Studies of scenes with goals, arrivals, events and bystanders."""

import csv
import json
from collections import Counter

import pytest

import tactic
from tactic.core.errors import BadInput
from tactic.lab.playing.bot_fight import seed_of
from tactic.table.opening import Setup, open_fight
from tests import support
from tests.bots.goal_scenes import scene_text, tough, weakling

CAST = [
    weakling("Clerk", "crowd", "J5"),
    weakling("Cub", "us", "A5"),
    tough("Ash", "us", "C4"),
    tough("Guard", "them", "N2"),
    tough("Late", "them", "T5", arrives=2),
]
GOALS = [{"reach": "van", "who": "Cub"}, {"side": "them", "drop": "Cub", "text": "<Stop> the cub"}]


@pytest.fixture
def raid(tmp_path):
    events = [{"cycle": 2, "say": "Sirens.", "rulings": ["terrain C3 fire"]}]
    path = tmp_path / "raid.toml"
    path.write_text(scene_text(CAST, goals=GOALS, neutral=["crowd"], event=events))
    return path


def test_a_study_counts_each_way_of_winning_as_a_table_plays_it(raid, tmp_path):
    page, sheet = tmp_path / "raid.html", tmp_path / "raid.csv"
    done = support.tactic(
        "sim", raid, "-n", 12, "--seed", 1, "--json", "--report", page, "--csv", sheet
    )
    (variant,) = json.loads(done.stdout)["variants"]
    endings = Counter()
    for number in range(1, 13):
        table = open_fight(str(raid), Setup(seed=seed_of(1, number)))
        end = next(event.data for event in table.play_out() if event.type == "end")
        endings[end["winner"], end.get("goal")] += 1
    assert +Counter({(w["side"], w["goal"]): w["fights"] for w in variant["won_by"]}) == endings
    assert len(endings) > 1
    assert list(variant["wins"]) == list(variant["sides"]) == ["us", "them"]
    assert "them: &lt;Stop&gt; the cub" in page.read_text()
    (row,) = csv.DictReader(sheet.read_text().splitlines())
    assert int(row["won_by us: Get Cub to the van"]) == endings["us", "Get Cub to the van"]


def test_those_who_arrive_and_the_distance_can_be_varied(raid):
    vary = ("--vary", "fighter.Late.strength=1,5", "--vary", "distance=8,12")
    done = support.tactic("sim", raid, "-n", 2, "--seed", 1, *vary)
    assert done.returncode == 0, done.stderr
    assert "them: last standing" in done.stdout
    assert "crowd wins" not in done.stdout


def test_bystanders_who_are_put_out_are_counted(tmp_path):
    path = tmp_path / "hit.toml"
    path.write_text(scene_text(CAST[:1] + CAST[2:4], goals=[{"drop": "Clerk"}], neutral=["crowd"]))
    found = tactic.simulate(str(path), fights=3, seed=1, bots={"them": "idle", "crowd": "idle"})
    assert found["variants"][0]["bystanders_down"]["value"] == 1


def test_one_side_and_bystanders_are_no_fight(tmp_path):
    path = tmp_path / "quiet.toml"
    path.write_text(scene_text(CAST[:3], neutral=["crowd"]))
    with pytest.raises(BadInput, match="two sides that are not neutral"):
        tactic.simulate(str(path), fights=1)
