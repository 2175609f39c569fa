"""`plan`, `go` and `halt`, typed."""

import pytest

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.rules import RULESETS
from tactic.storage.saves.history import History, Moment
from tactic.table.auto_answers import AutoAnswers
from tactic.table.opening import Setup, open_fight
from tactic.table.plans import plan_for
from tests.support import Bout, foe, garou, hero
from tests.tui.crowds import thirteen

TOUGH = {"stamina": 5, "strength": 1}
LAST = foe(name="Gus", at="C3", initiative=10, **TOUGH)


def shown(table):
    return [event.text for event in table.enter("plan")]


def go(table):
    table.enter("go", script=True)
    return table


def acted(table):
    given = (moment.command for moment in table.history.past[1:])
    return {command.who for command in given if command.verb in ("attack", "move", "run")}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_going_ahead_does_what_was_shown_and_no_dice_to_come_shape_a_plan(tmp_path, ruleset):
    table = open_fight(str(thirteen(tmp_path, ruleset)), Setup(seed=2))
    while table.state.schedule.cycle < 3 and not table.state.result:
        state, start = table.state, len(table.history.past)
        plan = plan_for(AutoAnswers(History([Moment(state, ())]), {}))
        other = replace(state, dice=Dice(99, 5, (10, 1, 10)))
        assert plan == plan_for(AutoAnswers(History([Moment(other, ())]), {}))
        past, left = go(table).history.past, plan.commands
        assert len(past) > start + 1
        for before, moment in zip(past[start:], past[start + 1 :], strict=False):
            prompt = engine.prompt_for(before.state, moment.command.who)
            if moment.command in left:
                left.remove(moment.command)
            else:
                assert prompt.kind == "reaction" or prompt.routine


def test_looking_at_the_plans_changes_nothing():
    table = Bout(hero(willpower=0), foe()).table
    assert shown(table)[0].startswith("Plan for Ash: attack Foe") and len(table.history.past) == 1


def test_play_halts_when_somebody_goes_down():
    killer = hero(strength=5, dexterity=5, melee=5, weapons=["axe"])
    table = go(Bout(killer, foe(lethal=6), LAST).table)
    assert shown(table)[0].startswith("Halted: Foe is out") and acted(table) == {"Ash"}


def test_play_halts_when_a_hidden_fighter_is_revealed():
    table = go(Bout(foe(initiative=40, hidden=True), hero(**TOUGH), LAST).table)
    assert shown(table)[0] == "Halted: Foe is revealed at B1." and acted(table) == {"Foe"}


@pytest.mark.parametrize(
    ("event", "why"),
    [
        ({"say": "A bell."}, "A bell."),
        ({"rulings": "terrain J5 fire"}, "One of the scene's events has happened."),
        ({"rulings": "mark Gus frenzied"}, "Gus is in a frenzy."),
    ],
)
def test_play_halts_at_an_event_or_a_frenzy(event, why):
    wire = {"zones": {"wire": "B1:B5"}, "event": {"enters": "wire", **event}, "players": ["us"]}
    killer = hero(strength=5, dexterity=5, melee=5, weapons=["knife"])
    table = go(Bout(killer, foe(at="D1"), LAST, **wire).table)
    assert shown(table)[0] == f"Halted: {why}" and acted(table) == {"Ash"}


def test_nobody_sets_out_on_a_plan_that_no_longer_holds():
    bout = Bout(hero(**TOUGH), foe(at="C1", **TOUGH))
    bout.table.enter("go")
    bout.play("place Foe Z5")
    assert shown(bout.table)[0].startswith("Halted: Ash's plan no longer holds.")
    assert bout["Ash"]["at"] == "A1"


def test_a_plan_is_changed_to_another_target_or_another_declaration():
    bout = Bout(garou(**TOUGH), foe(**TOUGH), LAST).play("plan Ash rage 1", finish=False)
    assert shown(bout.table)[0] == "Plan for Ash: rage 1."
    bout.play("go; plan ash attack gus", finish=False)
    assert bout["Ash"]["rage"] == 2 and "attack Gus" in shown(bout.table)[0]


def test_real_dice_are_still_asked_for():
    table = go(Bout(hero(), foe()).play("realdice Ash").table)
    assert engine.prompts(table.state)[0].offers("successes")
    with pytest.raises(Refused, match="anything to decide"):
        table.enter("go")


def test_an_absent_players_fighter_is_planned_for_only_on_request_and_never_once_they_are_back():
    table = Bout(hero(), foe()).table
    table.seated = {"Ash": False}
    with pytest.raises(Refused, match="Ash is yours to play first"):
        table.enter("go")
    table.enter("plan Ash usual")
    table.enter("go")
    assert table.auto_answers.instructed(table.state) == "Ash"
    table.seated = {"Ash": True}
    assert not table.auto_answers.instructed(table.state)
    with pytest.raises(Refused, match="played by a player"):
        table.enter("plan Ash wait")


def test_a_script_prints_the_plans_that_it_asks_for(cli, tmp_path):
    (tmp_path / "script.txt").write_text("plan\n")
    printed = cli("run", "rooftops", "--seed", 1, "--script", "script.txt").out
    plans = shown(open_fight("rooftops", Setup(seed=1)))
    assert len(plans) > 1 and [line for line in plans if printed.count(line) != 1] == []
