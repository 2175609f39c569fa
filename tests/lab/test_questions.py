"""Balance, plans, precision and worth. Outcomes are made up where the truth must be known."""

import csv
import json
import math
import re
import threading
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import tactic
from tactic.bots.players import BOTS
from tactic.lab import sequences
from tactic.lab.asking import Asked, study_for
from tactic.lab.findings import findings
from tactic.lab.playing.bot_fight import seed_of
from tactic.lab.playing.mixes import Mix, drawn
from tactic.lab.questions import adapting
from tactic.lab.questions.equilibrium import equilibrium
from tactic.lab.reports import charts
from tactic.lab.reports.page import as_html
from tactic.lab.reports.spreadsheets import fights_csv, variants_csv
from tactic.lab.running import run
from tactic.lab.varying.crossing import read_vary
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tests import support
from tests.benchmarks import coverage
from tests.lab.made_up import made_up
from tests.support import encounter, foe, hero

STAMINA = "fighter.Maren.stamina"
CHARGERS = ("--bot", "us=charger", "--bot", "them=charger", "--seed", 1)


def duel(*vary, seed=1, **asked):
    source = Source(folders.find("encounter", "duel"))
    return study_for(source, Asked(seed=seed, vary=list(map(read_vary, vary)), **asked))


def stamina(trial):
    return trial.state.fighters["Maren"].sheet.traits["stamina"]


def plan_of(trial, side):
    return next(name for name, bot in adapting.PLANS.items() if bot is trial.bots[side])


@pytest.fixture
def brawl(tmp_path):
    """Two alike, face to face, in a fight that is soon over."""
    path = tmp_path / "brawl.toml"
    alike = {"strength": 4, "brawl": 3, "melee": 3, "health": 3, "charisma": 2}
    pair = (hero(**alike, weapons=["sword"]), foe(**alike, weapons=["sword"]))
    path.write_text(encounter(*pair, terrain="....\n"), "utf-8")
    return path


@pytest.mark.parametrize("slope", [0.8, -0.8])
def test_a_balance_finds_the_even_value_within_its_work(monkeypatch, slope):
    def chance(trial):
        return 1 / (1 + math.exp(-slope * (stamina(trial) - 13)))

    values = []
    for seed in range(20):
        study = duel(seed=seed, balance=read_vary(f"{STAMINA}=1..30"))
        found, workers = made_up(study, chance, monkeypatch)
        values.append(found["balance"]["value"])
        assert workers.progress.in_all <= 1500
        assert found["balance"]["in_range"] and found["balance"]["monotone"]
        assert len(workers.seeds) == 2 and {trial.seed for trial in study.trials} == {seed}
    assert values.count(13) >= 19


@pytest.mark.parametrize(
    ("chances", "value", "said"),
    [
        ([0.1, 0.1, 0.15, 0.2, 0.3], 5, "No value from 1 to 5 gives an even fight"),
        ([0, 0, 0.25, 0.95, 1], 3, "No value gives an even fight. The nearest is"),
        ([0.02, 0.5, 0.98, 0.9, 0.02], 2, "both rise and fall"),
    ],
)
def test_a_balance_says_when_there_is_no_simple_answer(monkeypatch, chances, value, said):
    study = duel(balance=read_vary(f"{STAMINA}=1..5"))
    found, _ = made_up(study, lambda trial: chances[stamina(trial) - 1], monkeypatch)
    assert found["balance"]["value"] == value
    assert said in " ".join(found["summary"])


def test_a_real_fight_is_balanced_where_the_two_are_alike(cli, brawl):
    brawl.write_text(brawl.read_text().replace("initiative = ", "# "))
    study = ("--balance", "fighter.Foe.count=1..3", "-n", 20, "--jobs", 1, *CHARGERS)
    found = cli("sim", brawl, *study, "--json").json
    assert found["balance"]["value"] == 1


def test_each_side_finds_its_best_plan_under_each_variant_on_other_dice(monkeypatch):
    def chance(trial):
        best = {3: "wait", 5: "rush"}[stamina(trial)]
        return (
            0.5
            + 0.25 * (plan_of(trial, "pack") == best)
            - 0.25 * (plan_of(trial, "rivals") == "hoard")
        )

    study = duel(f"{STAMINA}=3,5", adapt=True)
    found, _ = made_up(study, chance, monkeypatch)
    assert [variant["plans"] for variant in found["variants"]] == [
        {"pack": "wait", "rivals": "hoard"},
        {"pack": "rush", "rivals": "hoard"},
    ]
    assert [(plan_of(trial, "pack"), trial.seed) for trial in study.trials] == [
        ("wait", 1),
        ("rush", 1),
    ]
    assert {s.under(plans).seed for s in study.adaptations for plans in s.tried}.isdisjoint({1})
    assert f"pack plays wait with {STAMINA}=3" in found["summary"][1]


def test_where_every_plan_has_an_answer_choosing_last_wins_nothing(monkeypatch):
    beats = {"rush": "hoard", "hoard": "wait", "wait": "rush"}

    def chance(trial):
        ours, theirs = plan_of(trial, "pack"), plan_of(trial, "rivals")
        if ours in beats and theirs in beats:
            return 0.5 + 0.45 * ((beats[ours] == theirs) - (beats[theirs] == ours))
        # The usual plan is a little worse than these three, and the rest are hopeless.
        rating = {"usual": -0.15, **dict.fromkeys(beats, 0)}
        return 0.5 + rating.get(ours, -0.3) - rating.get(theirs, -0.3)

    found, _ = made_up(duel(adapt=True, fights=2000), chance, monkeypatch)
    (variant,) = found["variants"]
    assert variant["win_rate"]["pack"]["value"] == pytest.approx(0.5, abs=0.04)
    assert variant["mixes"].keys() == {"pack", "rivals"}
    assert "each plan has an answer" in found["warnings"][0]


def test_plans_that_go_round_in_a_circle_are_worth_what_the_best_mix_is(monkeypatch):
    # By hand: the pack is indifferent when the rivals rush half the time, which gives it 60%,
    # and the rivals are indifferent when the pack hoards a quarter of the time.
    table = {
        ("usual", "usual"): 0.7,
        ("usual", "rush"): 0.5,
        ("hoard", "usual"): 0.3,
        ("hoard", "rush"): 0.9,
    }
    ours, theirs = equilibrium({plans: (won, 1 - won) for plans, won in table.items()})
    assert ours == pytest.approx({"usual": 0.75, "hoard": 0.25}, abs=0.02)
    assert theirs == pytest.approx({"usual": 0.5, "rush": 0.5}, abs=0.02)

    def chance(trial):
        plans = plan_of(trial, "pack"), plan_of(trial, "rivals")
        return table.get(plans, float(plans[0] in ours))

    found, _ = made_up(duel(adapt=True, fights=5000), chance, monkeypatch)
    assert found["variants"][0]["win_rate"]["pack"]["value"] == pytest.approx(0.6, abs=0.02)
    assert re.search(r"7\d% usual and 2\d% hoard", variants_csv(found))
    assert "none was clearly better" not in " ".join(found["summary"])


def test_a_mix_is_drawn_for_each_fight_and_a_replay_draws_the_same(brawl):
    study = study_for(Source(brawl), Asked(seed=1, fights=200, bots={"them": "idle"}))
    (trial,) = study.trials
    trial.bots = {**trial.bots, "us": Mix((BOTS["charger"], BOTS["random"]), (0.75, 0.25))}
    list(run(study, jobs=1))
    charges = [drawn(trial.bots, seed_of(1, n))["us"] is BOTS["charger"] for n in range(1, 201)]
    assert sum(charges) == pytest.approx(150, abs=20)
    for fight, cycles in enumerate(trial.results.series("cycles")[:12], 1):
        assert study.history(0, fight).past[-1].state.schedule.cycle == cycles


def test_a_side_that_was_given_a_bot_keeps_it(monkeypatch):
    study = duel(adapt=True, fights=20, bots={"pack": "tactician-rush"})
    found, _ = made_up(study, lambda _: 0.5, monkeypatch)
    assert found["variants"][0]["plans"] == {"rivals": "usual"}


def test_real_stand_ins_are_raced_and_replayed(cli, brawl, monkeypatch):
    monkeypatch.setattr(adapting, "PLANS", {"usual": BOTS["idle"], "rush": BOTS["charger"]})
    study = ("sim", brawl, "-n", 10, "--seed", 1, "--bot", "them=idle", "--adapt", "--jobs", 1)
    (variant,) = cli(*study, "--json").json["variants"]
    assert (variant["plans"], variant["wins"]["us"]) == ({"us": "rush"}, 10)
    cli(*study, "--replay", 1, "--save", "a.jsonl")
    assert tactic.load("a.jsonl").view()["winner"] == "us"


def test_a_report_warns_when_plans_disagree_about_the_sign(monkeypatch):
    def chance(trial):
        gain = {"wait": 0.3, "rush": -0.3}.get(plan_of(trial, "pack"), 0)
        return 0.5 + gain * (stamina(trial) == 5)

    found, _ = made_up(duel(f"{STAMINA}=3,5", adapt=True), chance, monkeypatch)
    (warning,) = found["warnings"]
    assert "plans disagree" in warning
    assert warning.index("pack plays wait") < warning.index("loses") < warning.index("plays rush")


def test_plans_that_agree_raise_no_alarm(monkeypatch):
    def chance(trial):
        return 0.5 + 1e-9 * (
            stamina(trial) + 7 * len(plan_of(trial, "pack") + 2 * plan_of(trial, "rivals"))
        )

    studies = (duel(f"{STAMINA}=3,5", adapt=True, seed=seed) for seed in range(20))
    assert sum(bool(made_up(study, chance, monkeypatch)[0]["warnings"]) for study in studies) <= 1


def test_a_report_warns_when_the_varied_bots_disagree(monkeypatch):
    def chance(trial):
        return 0.5 + (0.3 if trial.names["pack"] == "idle" else -0.3) * (trial.variant >= 2)

    found, _ = made_up(duel("bot.pack=idle,charger", "shift.rage=2"), chance, monkeypatch)
    assert "gains with bot.pack=idle, and loses with bot.pack=charger" in found["warnings"][0]


@pytest.mark.parametrize(
    ("change", "pack_wins", "warned"),
    [
        (f"{STAMINA}=5", 0.3, "pack"),
        (f"{STAMINA}=5", 0.7, ""),
        (f"{STAMINA}=2", 0.7, "pack"),
        ("fighter.Maren.weapons=klaive", 0.3, "pack"),
        ("fighter.Rival.count=2", 0.7, "rivals"),
        ("forbid.pack=leap", 0.7, "pack"),
        ("forbid.pack=leap", 0.3, ""),
        ("fighter.Maren.lethal=3", 0.3, ""),
        ("forms.hispo.steps=7", 0.3, ""),
    ],
)
def test_a_report_warns_when_a_strict_gift_lowered_wins(monkeypatch, change, pack_wins, warned):
    found, _ = made_up(duel(change), lambda t: pack_wins if t.variant else 0.5, monkeypatch)
    starts = [warning.partition(" wins less often")[0] for warning in found["warnings"]]
    assert starts == [f"Warning: {warned}"] * bool(warned)


def test_a_trait_can_vary_with_a_count_that_leaves_its_fighter_out(monkeypatch):
    vary = [("fighter.Corvin.count", [0, 1]), ("fighter.Corvin.strength", [1, 2])]
    study = study_for(Source(folders.find("encounter", "rooftops")), Asked(10, 1, vary=vary))
    assert len(made_up(study, lambda _: 0.5, monkeypatch)[0]["variants"]) == 4


@pytest.mark.parametrize("case", coverage.CASES)
def test_intervals_keep_their_coverage_when_the_study_stops_itself(case):
    luck, (gained, lost) = Random(1), coverage.CASES[case]
    ends = [coverage.stopped_by_the_lab((gained, lost), 0.1, luck)[0] for _ in range(60)]
    assert all(max(e.value - e.low, e.high - e.value) <= 0.1 for e in ends)
    assert sum(e.low <= gained - lost <= e.high for e in ends) >= 57


def test_they_keep_it_at_every_look_where_a_fixed_interval_does_not():
    luck = Random(1)
    missed = [coverage.ever_missed((0.3, 0.2), 0.1, luck, looks=25) for _ in range(100)]
    sequence, fixed = map(sum, zip(*missed, strict=True))
    assert sequence <= 5 < 15 < fixed


def test_no_wins_at_all_leave_the_chance_that_betting_against_them_allows():
    # With --within 45 there is one stake, of 0.9. It grows by 0.1 + 0.9 / (1 - p) at each loss,
    # and p is ruled out once that comes to 40 over the 30 fights.
    assert sequences.share(0, 30, 0.45).high == pytest.approx(
        1 - 0.9 / (40 ** (1 / 30) - 0.1), 1e-5
    )


def test_each_variant_plays_only_until_its_own_answer_is_known(monkeypatch):
    study = duel(f"{STAMINA}=3,4,5", within=4)
    found, _ = made_up(study, lambda trial: {3: 0.02, 4: 0.03, 5: 0.5}[stamina(trial)], monkeypatch)
    written, like, unlike = (variant["fights"] for variant in found["variants"])
    assert like < unlike == written == found["fights"]
    assert (found["within"], found["interrupted"]) == ({"points": 4, "reached": True}, False)


def test_a_number_of_fights_is_the_most_that_within_may_play(monkeypatch):
    found, _ = made_up(duel(within=2, fights=300), lambda _: 0.5, monkeypatch)
    assert (found["fights"], found["within"]["reached"]) == (300, False)
    assert "and not 2." in found["summary"][0]


def test_worth_ranks_what_is_missed_and_sets_aside_what_is_not(cli, brawl):
    outputs = ("--csv", "a.csv", "--report", "a.html", "--json")
    found = cli("sim", brawl, "--worth", "ash", "-n", 150, "--jobs", 1, *CHARGERS, *outputs).json
    worth = found["worth"]
    ranked = {each["name"]: each for each in worth["ranking"]}
    assert ranked["Sword"]["worth"]["detectable"] and ranked["Sword"]["kind"] == "gear"
    wins = [found["variants"][n]["wins"]["us"] for n in (0, ranked["Sword"]["variant"])]
    assert ranked["Sword"]["worth"]["value"] == pytest.approx((wins[0] - wins[1]) / 150, abs=1e-6)
    assert "Strength 4, not 3" in ranked and "Charisma 2, not 1" in worth["unused"]
    # A charger strikes with what it holds, and never defends.
    assert "attack sword" in worth["always_chosen"]
    assert "attack kick" in worth["never_chosen"]
    assert "Sword" in Path("a.html").read_text("utf-8") and "Sword" in Path("a.csv").read_text()


@pytest.mark.parametrize(("fight", "who"), [("sparring", "Ayumi"), ("rooftops", "Gunman")])
def test_worth_takes_cards_and_groups(fight, who):
    source = Source(folders.find("encounter", fight))
    names = [asset.name for asset in study_for(source, Asked(worth=who)).worth.assets]
    assert {"Ayumi": "Dragon punch", "Gunman": "Heavy pistol"}[who] in names


def test_choices_and_rows_are_those_of_the_fights_themselves(cli):
    study = ("sim", "duel", "-n", 3, "--seed", 4, "--bot", "pack=random", "--bot", "rivals=charger")
    (variant,) = cli(*study, "--json", "--rows", "rows.csv").json["variants"]
    with Path("rows.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    said = []
    for number, row in enumerate(rows, 1):
        cli(*study, "--replay", number, "--save", f"{number}.jsonl")
        lines = [json.loads(line) for line in Path(f"{number}.jsonl").read_text().splitlines()]
        said += [c for line in lines if (c := line.get("command")) and c["who"] == "Maren"]
        played = tactic.load(f"{number}.jsonl").view()
        hers = [event for event in played["events"] if event.get("who") == "Maren"]
        assert (row["winner"] or None, row["seed"]) == (played["winner"], str(seed_of(4, number)))
        assert int(row["yards_walked pack"]) == sum(
            len(e["path"]) for e in hers if e["type"] == "move"
        )
        assert int(row["yards_leapt pack"]) == sum(
            e["feet"] / 3 for e in hers if e["type"] == "leap"
        )
    maren = variant["choices"]["Maren"]
    assert maren["verbs"] == Counter(c["verb"] for c in said if c["choice"] != "0")
    shifts = (c["choice"].split()[0] for c in said if c["verb"] in ("shift", "begin"))
    assert maren["forms"] == Counter(shifts) != {}
    assert maren["yards_walked"] == sum(int(row["yards_walked pack"]) for row in rows)
    assert variant["distributions"]["cycles"] == Counter(row["cycles"] for row in rows)


def test_a_ban_that_had_to_give_way_is_reported(brawl):
    bots = {"us": "charger", "them": "charger"}
    found = tactic.simulate(brawl, 5, forbid={"them": "take"}, bots=bots, seed=1)
    assert 'them chose "take"' in found["warnings"][0]


QUESTIONS = {
    "balance": {"balance": {"fighter.Foe.health": "1..5"}, "fights": 20},
    "worth": {"worth": "Ash", "fights": 10},
    "adapt": {"adapt": True, "within": 25, "vary": {"fighter.Ash.health": [1]}},
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_answer_is_the_same_on_any_workers(brawl, monkeypatch, question):
    monkeypatch.setattr("tactic.lab.asking.SEARCH_WORK", 150)
    one, two = (tactic.simulate(brawl, seed=1, jobs=n, **QUESTIONS[question]) for n in (1, 2))
    assert json.dumps(one) == json.dumps(two)


def test_a_dask_cluster_answers_a_question_in_several_rounds(cli, brawl):
    from distributed import LocalCluster

    study = ("sim", brawl, "--seed", 1, "--forbid", "us=dodge", "--adapt", "--within", 25, "--json")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, protocol="tcp", **local) as cluster:
        spread = support.tactic(*study, "--scheduler", cluster.scheduler_address)
    assert (spread.stdout, spread.stderr) == (cli(*study, "--jobs", 1).out, "")


@pytest.mark.parametrize("batches", [0, 1, 4])
@pytest.mark.parametrize(
    "asked",
    [
        Asked(balance=read_vary("fighter.Foe.health=1..5"), adapt=True, fights=9),
        Asked(balance=read_vary("fighter.Foe.health=1..5")),
        Asked(worth="Ash", fights=5),
        Asked(adapt=True, within=5, forbid=["us=dodge"]),
    ],
)
def test_a_question_that_is_stopped_reports_what_it_has(brawl, asked, batches):
    study, stop = study_for(Source(brawl), asked), threading.Event()
    steps = run(study, 1, stop=stop)
    for _ in range(batches):
        next(steps)
    stop.set()
    list(steps)
    found, board = findings(study), study.variants[0].state.board
    assert found["interrupted"] and "stopped short" in as_html(found, board)
    assert charts.report(found, board, 80) and variants_csv(found)
    assert len(fights_csv(study).splitlines()) == study.done + 1
    if asked.balance and not asked.adapt:
        assert len(found["balance"]["tried"]) == max(batches - 1, 0)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("--balance", "fighter.Rivl.count=1..3"), "--balance: fighter.Rivl.count: There is no"),
        (("--balance", "fighter.Rival.count=0..3"), "nobody on the side"),
        (("--balance", "distance=2..90"), "no room"),
        (("--balance", "distance=5"), "Give a range"),
        (("--balance", "distance"), "--balance distance: Write it as"),
        (("--balance", "bot.pack=idle,charger"), "in no order"),
        (("--balance", "distance=2..9", "--vary", "shift.rage=1,2"), "one at a time"),
        (("--worth", "Marren"), 'Did you mean "Maren"'),
        (("--worth", "everyone"), "one side"),
        (("--forbid", "pack=leap", "--vary", "forbid.pack=run,move"), "Give it once"),
        (("--within", "0"), "from 0.1 to 50"),
        (("--within", "nan"), "from 0.1 to 50"),
        (("--vary", "bot.pack=idle,genius"), "no bot"),
        (("--rows", "nowhere/a.csv"), "a folder that exists"),
    ],
)
def test_a_mistake_is_named_before_any_fight(cli, monkeypatch, arguments, complaint):
    monkeypatch.delattr("tactic.lab.playing.bot_fight.play")
    done = cli("sim", "duel", *arguments)
    assert (done.status, done.out, complaint in done.err) == (2, "", True)
