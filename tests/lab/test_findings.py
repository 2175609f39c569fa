"""What the reports say and draw, from fights that are played and from rows that are made up."""

import re
from pathlib import Path
from random import Random

from tactic.lab.findings import findings
from tactic.lab.playing import bot_fight
from tactic.lab.reports import charts
from tactic.lab.reports.page import as_html
from tactic.lab.study import plan
from tactic.lab.varying.crossing import crossed, read_vary
from tactic.lab.varying.variants import Source
from tactic.storage import folders

HISPO = "forms.hispo.steps=6,7"


def duel(fights, *vary):
    source = Source(folders.find("encounter", "duel"))
    return plan(source, crossed(list(map(read_vary, vary))), fights, 1)


def filled(study, *variants):
    """A fight is its winner, and the turn of contact of the pack and of the rivals."""
    rest = [0] * (len(bot_fight.BY_SIDE) - 1)
    for results, fights in zip(study.results, variants, strict=True):
        del results.rows[:]
        for winner, pack, rivals in fights:
            results.rows.extend([winner, 5, min(pack, rivals), -1, 0, pack, *rest, rivals, *rest])
    return findings(study)


def drawn(study, found, width=80):
    lines = charts.report(found, study.variants[0].state.board, width)
    return ["".join(text for text, _ in line) for line in lines]


def test_a_rule_is_not_credited_with_what_the_distance_does(cli):
    # Nobody in the duel takes Glabro.
    vary = ("--vary", "forms.glabro.steps=4", "--vary", "distance=30")
    done = cli("sim", "duel", "-n", 10, "--seed", 1, *vary, "--report", "a.html")
    assert "against forms.glabro.steps=3: no detectable difference" in done.out
    assert "every fight went the same" in done.out
    assert "Wins for pack" in Path("a.html").read_text("utf-8")


def test_a_baseline_that_is_not_the_sheet_is_named():
    found = filled(duel(20, "fighter.Maren.rage=0,10"), [(1, 1, 1)] * 20, [(0, 1, 1)] * 20)
    finding, warning = found["summary"]
    assert finding.startswith("fighter.Maren.rage=10, against fighter.Maren.rage=0: pack wins 100")
    assert warning == "The fight as written has fighter.Maren.rage=6, which was not played."


def test_contact_allows_for_every_test_and_has_its_interval():
    def finding(sooner):
        new = [(0, 1, 3)] * sooner + [(0, 2, 3)] * (16 - sooner)
        return filled(duel(16, HISPO), [(0, 2, 3)] * 16, new)["summary"][0]

    # Four tests get 1/80 each: 7 alike come by luck 1 time in 64, and 8 alike 1 in 128.
    assert "contact" not in finding(7)
    # Student's t for 15 degrees is 2.131, and the standard error is the root of 1/60.
    assert finding(8).endswith("pack makes contact 0.5 turns sooner (-0.78 to -0.22).")


def test_at_most_1_study_in_20_finds_something_in_equal_variants():
    study, random, alarms = duel(40, HISPO), Random(1), 0

    def fights():
        return [(random.randrange(2), *random.choices((1, 2), k=2)) for _ in range(40)]

    for _ in range(400):
        (text,) = filled(study, fights(), fights())["summary"]
        alarms += "makes contact" in text or "often" in text
    assert alarms <= 20


def test_a_sweep_charts_each_side_s_contact_and_wins_out_of_100():
    # The rivals always strike first, so only the pack's own contact shows the change.
    old, new = ([(0, turn, 1)] * 15 + [(1, turn, 1)] * 5 for turn in (4, 2))
    study = duel(20, HISPO, "distance=6,5")
    found = filled(study, old, old, new, old)
    lines = drawn(study, found)
    wins = lines.index("Percent that pack wins by distance, from 0 to 100")
    assert lines[wins + 1] == "forms.hispo.steps=6 ▆▆▆▆▆▆▆▆"
    contact = lines.index("Turns to contact for pack by distance, from 0 to 4")
    assert lines[contact + 1 : contact + 5] == [
        "forms.hispo.steps=6 ████████",
        "forms.hispo.steps=7 ████▄▄▄▄",
        "                        ----",
        "                    5   6",
    ]
    page = as_html(found, study.variants[0].state.board)
    assert "Turns to contact for pack" in page and page.count("<circle") == 1


def test_a_sweep_reports_any_side_s_wins():
    draws, losses = [(-1, 1, 1)] * 20, [(1, 1, 1)] * 20
    found = filled(duel(20, HISPO, "distance=5,6"), draws, draws, losses, draws)
    assert "rivals wins more at 1 of 2 distances (5)" in found["summary"][0]


def test_what_a_stopped_study_did_not_play_is_no_finding():
    study, some = duel(9, HISPO, "distance=5,6"), [(0, 1, 1)] * 3
    assert "1 distance had no fights" in filled(study, some, some, some, [])["summary"][0]
    found = filled(study, some, [], [], [])
    assert found["summary"][0].endswith(": stopped before there were fights to compare.")
    assert ["7,", "6", "-", "-", "-", "-"] in map(str.split, drawn(study, found))


def test_one_fight_gives_a_mean_no_interval(cli):
    (variant,) = cli("sim", "duel", "-n", 1, "--json").json["variants"]
    assert (variant["cycles"]["low"], variant["cycles"]["high"]) == (None, None)


def test_sides_that_never_meet_are_reported(cli):
    idle = ("--bot", "pack=charger", "--bot", "rivals=idle", "--set", "bots.draw_after=1")
    found = cli("sim", "duel", "-n", 2, *idle, "--vary", "distance=2,40", "--json").json
    assert [variant["never_met"] for variant in found["variants"]] == [0, 2]
    assert re.match(r"The sides never met in 2 of 4 fights.*\(distance=40\)", found["summary"][-1])


def test_piped_maps_tables_and_charts_fit_80_columns(cli):
    vary = ("--vary", "forms.hispo.steps=7", "--vary", "fighter.Maren.dexterity=5")
    done = cli("sim", "duel", "-n", 3, "--seed", 1, *vary, "--vary", "distance=2,40")
    figures = done.out.partition("Brackets are")[0]
    assert "Change" in figures and max(map(len, figures.splitlines())) <= 80


def test_every_report_names_the_house_rules_that_all_variants_had(cli):
    Path("house.toml").write_text("forms.crinos.steps = 5\nforms.hispo.steps = 9", "utf-8")
    rules = ("--rules", "house.toml", "--set", "shift.rage=2", "--vary", HISPO)
    study = ("sim", "duel", "-n", 1, "--jobs", 1, *rules)
    done = cli(*study, "--csv", "a.csv", "--report", "a.html")
    for report in (done.out, Path("a.csv").read_text("utf-8"), Path("a.html").read_text("utf-8")):
        assert "forms.crinos.steps=5, shift.rage=2" in report
    assert cli(*study, "--json").json["house_rules"] == {"forms.crinos.steps": 5, "shift.rage": 2}


def test_a_study_says_what_another_ruleset_left_out():
    source = Source(folders.find("encounter", "rooftops"), ruleset="streetfighter")
    assert "has no grand klaive" in findings(plan(source, [{}], 1, 1))["summary"][-1]
