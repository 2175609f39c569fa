"""The commands that read the library: `lookup`, `rules`, `--set` and `--vary`."""

from tactic.lab.varying.variants import Source, variants_of
from tactic.rules import RULESETS
from tactic.storage.rules.own_rows import usual_rules
from tests.support import encounter, foe, hero

OWN = """
[powers.ember]
name = "Ember's Kiss"
group = "Forge, Hearth"
level = 2
action = "attack"
costs = { gnosis = 1 }
reach = 3
roll = ["wits", "primal_urge"]
difficulty = "other.stamina + other.willpower_now + 1"
do = [{ damage = 2 }]
text = "A spark leaps."
ruling = "It lights nothing."

[powers.smoke_signs]
group = "Hearth"
level = 1
action = "full"
text = "Tells of [b]visitors."
"""


def test_lookup_lists_every_power_of_the_library_on_a_line(cli):
    found = cli("lookup", "power", "--json").json
    assert len(found) == len(usual_rules(RULESETS["w20"]).names("powers"))
    assert all({"name", "text", "narrated", "group", "level", "ruling"} <= set(p) for p in found)
    lines = {line for line in cli("lookup", "power").out.splitlines() if line.startswith("  ")}
    assert len(lines) == len(found)


def test_lookup_takes_a_power_s_name_or_a_group_s(cli, tmp_path):
    (tmp_path / "own.toml").write_text(OWN)
    out = cli("lookup", "power", "hearth", "--rules", "own.toml").out
    assert out.index("Signs\n  Hearth, level 1;") < out.index(
        "Kiss\n  Forge, Hearth, level 2; 1 Gnosis"
    )
    assert "Wits + Primal-Urge at the target's Stamina + Willpower left + 1;" in out
    assert "narrated\n  Tells of [b]visitors." in out
    assert "In the rules: 2 lethal damage.\n  Ruling: It lights nothing." in out
    (ember,) = cli("lookup", "power", "Ember's Kiss", "--rules", "own.toml", "--json").json
    assert (ember["level"], ember["narrated"]) == (2, False)
    assert "Hearth" in cli("lookup", "power", "hearht", "--rules", "own.toml").err


def test_lookup_and_rules_know_a_row_that_no_fight_has_named(cli):
    assert cli("lookup", "weapon", "spirit touch", "--json").json["type"] == "aggravated"
    assert "spirit touch" in cli("lookup", "weapon").out
    row = cli("rules", "kinds.ghoul.blood", "--json").json["rules"]["kinds.ghoul.blood"]
    assert row["value"] == 2
    assert row["source"] != "yours"
    changed = cli("rules", "kinds.ghoul", "--set", "kinds.ghoul.blood=4", "--json").json["rules"]
    assert (changed["kinds.ghoul.blood"]["value"], changed["kinds.ghoul.like"]["value"]) == (
        4,
        "mortal",
    )


def test_a_study_varies_library_rows_and_the_whole_sheet(cli, tmp_path):
    (path := tmp_path / "f.toml").write_text(encounter(hero(), foe()))
    wanted = [{"fighter.Foe.kind": "ghoul", "fighter.Ash.gnosis": 4, "fighter.Ash.occult": 2}]
    varied = variants_of(Source(path), wanted)[-1].state
    assert "ghoul" in varied.rules.rows("kinds")
    assert varied.fighters["Ash"].pools["gnosis"] == 4
    done = cli("sim", "f.toml", "-n", "4", "--vary", "fighter.Foe.kind=mortal,fomor", "--json")
    assert [each["set"] for each in done.json["variants"]][-1] == {"fighter.Foe.kind": "fomor"}


def test_a_library_row_s_usual_value_is_the_baseline(tmp_path):
    (path := tmp_path / "f.toml").write_text(encounter(hero(), foe()))
    variants = variants_of(Source(path), [{"kinds.ghoul.blood": n} for n in (5, 2)])
    assert [(v.usual["kinds.ghoul.blood"], v.baseline) for v in variants] == [(2, 1), (2, None)]
