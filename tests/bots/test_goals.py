"""The tactician in scenes with goals and bystanders."""

import pytest

from tactic.bots import tactician
from tactic.bots.players import BOTS, ask
from tactic.core.engine import engine
from tactic.lab.playing.bot_fight import play
from tests.bots.goal_scenes import SCENES, first_state, scene, scene_text, tough, weakling

RULESETS = ("w20", "classic", "met", "streetfighter")
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)
FOG = {"fog": {"on": True, "yards": 5}}


def played(state, seed=1, **bots):
    """Returns the last state and every event. Each command is checked by the engine."""
    sides = {side: BOTS[bots.get(side, "tactician")] for side in state.sides}
    moments = list(play(state, seed, sides))
    return moments[-1][0], [event for _, events, _ in moments for event in events]


def fight(fighters, ruleset, goal=None, *, bots=None, seed=1, **keys):
    state = first_state(scene_text(fighters, ruleset, [goal] if goal else [], **keys))
    return played(state, seed, **(bots or {}))


def blows(events, who):
    return [e.data["target"] for e in events if e.type == "attack" and e.data["who"] == who]


def goal_met(events):
    return next(event for event in events if event.type == "end").data.get("goal")


@every_ruleset
@pytest.mark.parametrize("kind", SCENES)
@pytest.mark.parametrize("rules", [{}, FOG])
def test_every_kind_of_goal_is_played_to_an_end_with_legal_commands(kind, ruleset, rules):
    if (kind, ruleset) == ("carry", "streetfighter"):
        pytest.skip("Nobody is carried in these rules.")
    assert played(scene(kind, ruleset, rules=rules))[0].result.winner


@every_ruleset
@pytest.mark.parametrize("rules", [{}, FOG])
def test_a_runner_makes_for_the_zone_and_leaves_the_enemy_alone(ruleset, rules):
    fighters = [tough("Cub", "us", "A5"), tough("Foe", "them", "D5")]
    goal = {"reach": "van", "who": "Cub"}
    _, events = fight(fighters, ruleset, goal, bots={"them": "idle"}, rules=rules)
    assert (goal_met(events), blows(events, "Cub")) == ("Get Cub to the van", [])


def test_a_runner_takes_the_longer_way_that_no_enemy_watches():
    terrain = "...........\n" + ".#########.\n" * 5 + "...........\n"
    fighters = [weakling("Cub", "us", "A3"), tough("Foe", "them", "F1")]
    goal, zones = {"reach": "out", "who": "Cub"}, {"out": ["K3"]}
    _, events = fight(fighters, "w20", goal, bots={"them": "idle"}, terrain=terrain, zones=zones)
    assert "F7" in [cell for e in events if e.type == "move" for cell in e.data["path"]]


@pytest.mark.parametrize("ruleset", RULESETS[:3])
def test_whoever_is_down_is_carried_to_the_zone(ruleset):
    cub = weakling("Cub", "us", "E5", conditions=["immobilized"])
    fighters = [cub, tough("Ash", "us", "A1"), tough("Foe", "them", "A10")]
    state, events = fight(fighters, ruleset, {"reach": "van", "who": "Cub"}, bots={"them": "idle"})
    assert (goal_met(events), state.fighters["Cub"].carrier) == ("Get Cub to the van", "Ash")


@every_ruleset
def test_a_holder_stays_in_the_zone_with_an_enemy_in_sight(ruleset):
    fighters = [tough("Ash", "us", "G5"), tough("Foe", "them", "P5")]
    state, events = fight(fighters, ruleset, {"hold": "well", "cycles": 4}, bots={"them": "idle"})
    assert (goal_met(events), state.schedule.cycle) == (
        "Hold the well for 4 " + state.cycle_word + "s",
        4,
    )


@every_ruleset
def test_an_enemy_steps_into_the_zone_to_spoil_a_hold(ruleset):
    fighters = [tough("Ash", "us", "J5", health=20), tough("Foe", "them", "N6")]
    state, _ = fight(fighters, ruleset, {"hold": "well", "cycles": 2}, bots={"us": "idle"})
    assert state.result.winner == "them"


@every_ruleset
def test_one_who_must_survive_keeps_away(ruleset):
    fighters = [tough("Ash", "us", "H5"), tough("Foe", "them", "P5")]
    state, events = fight(fighters, ruleset, {"survive": 4}, bots={"them": "charger"})
    assert (state.result.winner, blows(events, "Foe")) == ("us", [])


@every_ruleset
@pytest.mark.parametrize(
    "goal",
    [
        {"drop": "Boss"},
        {"side": "them", "survive": 50, "who": "Boss"},
        {"side": "them", "reach": "van", "who": "Boss"},
    ],
)
def test_the_one_who_matters_is_struck_before_a_nearer_guard(ruleset, goal):
    fighters = [
        tough("Ash", "us", "A5"),
        tough("Guard", "them", "C4"),
        weakling("Boss", "them", "K5"),
    ]
    _, events = fight(fighters, ruleset, goal, bots={"them": "idle"})
    assert blows(events, "Ash")[0] == "Boss"


def test_a_secret_goal_is_not_opposed():
    fighters = [
        tough("Ash", "us", "A5"),
        tough("Guard", "them", "C4"),
        weakling("Boss", "them", "K5"),
    ]
    goal = {"side": "them", "survive": 50, "who": "Boss", "secret": True}
    assert blows(fight(fighters, "w20", goal, bots={"them": "idle"})[1], "Ash")[0] == "Guard"


def test_a_guard_in_the_only_way_to_the_quarry_is_struck():
    fighters = [
        tough("Ash", "us", "A1"),
        weakling("Guard", "them", "C1"),
        weakling("Boss", "them", "T1"),
    ]
    state, _ = fight(
        fighters, "streetfighter", {"drop": "Boss"}, bots={"them": "idle"}, terrain="." * 20
    )
    assert state.result.winner == "us"


@every_ruleset
def test_a_guard_goes_for_whoever_is_nearest_to_their_ward(ruleset):
    stuck = "dizzy" if ruleset == "streetfighter" else "immobilized"
    ours = [tough("Ash", "us", "I5"), weakling("Cub", "us", "A5", conditions=[stuck])]
    theirs = [tough("Near", "them", "N5"), tough("Knife", "them", "B6")]
    goal = {"side": "them", "drop": "Cub"}
    _, events = fight([*ours, *theirs], ruleset, goal, bots={"them": "idle"})
    assert blows(events, "Ash")[0] == "Knife"


@every_ruleset
@pytest.mark.parametrize("rules", [{}, FOG])
def test_bystanders_leave_the_map_and_neither_strike_nor_are_struck(ruleset, rules):
    crowd = [tough("Clerk", "crowd", "J5"), tough("Porter", "crowd", "K6")]
    fighters = [tough("Ash", "us", "I5", health=20), tough("Foe", "them", "L5", health=20), *crowd]
    bots = {"them": "idle", "us": "idle"}
    limit = {"bots": {"draw_after": 8}, **rules}
    state, events = fight(fighters, ruleset, bots=bots, neutral=["crowd"], rules=limit)
    assert [state.fighters[name].out for name in ("Clerk", "Porter")] == ["fled", "fled"]
    _, events = fight(fighters, ruleset, neutral=["crowd"], rules=rules)
    attacks = [event.data for event in events if event.type == "attack"]
    assert {name for each in attacks for name in (each["who"], each["target"])} == {"Ash", "Foe"}


def test_a_bystander_with_no_way_out_keeps_away():
    terrain = "#" * 20 + "\n" + ("#" + "." * 18 + "#\n") * 3 + "#" * 20
    fighters = [tough("Ash", "us", "B2"), tough("Foe", "them", "B4"), tough("Clerk", "crowd", "C3")]
    state, _ = fight(
        fighters,
        "w20",
        bots={"us": "idle", "them": "idle"},
        terrain=terrain,
        neutral=["crowd"],
        rules={"bots": {"draw_after": 5}},
    )
    assert state.board.grid.distance(state.fighters["Clerk"].at, state.fighters["Ash"].at) > 12


def test_a_bystander_who_is_to_be_brought_out_goes_to_the_zone():
    fighters = [
        tough("Ash", "us", "A5"),
        tough("Foe", "them", "A10", health=20),
        weakling("Cub", "crowd", "C1"),
    ]
    goal = {"reach": "van", "who": "Cub"}
    _, events = fight(fighters, "w20", goal, bots={"them": "idle"}, neutral=["crowd"])
    assert goal_met(events) == "Get Cub to the van"


def test_a_bystander_who_is_to_be_dropped_is_hunted():
    fighters = [
        tough("Ash", "us", "A5"),
        tough("Foe", "them", "T5"),
        weakling("Mole", "crowd", "D5"),
    ]
    bots = {"them": "idle", "crowd": "idle"}
    _, events = fight(fighters, "w20", {"drop": "Mole"}, bots=bots, neutral=["crowd"])
    assert set(blows(events, "Ash")) == {"Mole"}


BLAST = {
    "action": "attack",
    "reach": 10,
    "area": {"shape": "burst", "yards": 1, "hits": "everyone"},
    "do": [{"damage": 8}],
}


@pytest.mark.parametrize(
    ("keys", "harmful"),
    [
        ({"powers": ["blast"]}, "cast"),
        ({"weapons": ["small_smg"], "firearms": 5, "dexterity": 5}, "spray"),
    ],
)
def test_no_area_or_spray_catches_a_bystander(keys, harmful):
    def first_command(side_of_clerk):
        fighters = [
            tough("Ash", "us", "A5", initiative=30, willpower=0, **keys),
            tough("Foe", "them", "F5"),
        ]
        fighters += [
            tough("Mate", "them", "F6"),
            tough("Clerk", side_of_clerk, "G5"),
            tough("Cook", side_of_clerk, "G6"),
            tough("Far", "crowd", "T1"),
        ]
        text = scene_text(fighters, neutral=["crowd"], rules={"powers": {"blast": BLAST}})
        state, _ = engine.begin(first_state(text))
        return str(ask(tactician.choose, state, "Ash", 1))

    assert harmful in first_command("them")
    assert harmful not in first_command("crowd")


def test_a_suggestion_to_a_player_follows_the_goal():
    fighters = [tough("Cub", "us", "P5", initiative=30), tough("Foe", "them", "O5")]
    state, _ = engine.begin(first_state(scene_text(fighters, goals=[{"reach": "van"}])))
    command = ask(tactician.choose, state, "Cub", 1, advising=True)
    assert command.verb == "move"
    assert state.board.grid.cell(command.target) in state.scene.places["van"]
