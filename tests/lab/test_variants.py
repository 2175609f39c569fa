import pytest

from tactic.core.errors import BadInput
from tactic.lab.varying.crossing import crossed, read_vary
from tactic.lab.varying.variants import Source, variants_of
from tactic.storage import folders
from tactic.storage.rules.changes import changes_in
from tests.support import encounter, foe, hero


def variants(fight, *texts):
    return variants_of(
        Source(folders.find("encounter", fight)), crossed(list(map(read_vary, texts)))
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("k=6,7", ["6", "7"]),
        (" k = 2..5 ", [2, 3, 4, 5]),
        ("k=2-4, 9", [2, 3, 4, "9"]),
        ("k=10..2:4", [10, 6, 2]),
        ("k=1..2:0.5", [1, 1.5, 2]),
        ("k=[1,2],[3,4]", ["[1,2]", "[3,4]"]),
        ("k=-1,heavy pistol", ["-1", "heavy pistol"]),
    ],
)
def test_lists_and_ranges(text, values):
    assert read_vary(text) == ("k", values)


def test_variants_are_crossed_and_compared_with_the_usual_rule_at_their_own_distance():
    found = variants("duel", "Forms.Hispo.Steps=5,6", "distance=3,9")
    assert [(*v.settings.values(), v.baseline) for v in found] == [
        (5, 3, 2),
        (5, 9, 3),
        (6, 3, None),
        (6, 9, None),
    ]
    assert list(found[0].settings) == ["forms.hispo.steps", "distance"]


def test_silver_bullets_are_varied_by_the_key_that_a_sheet_has():
    found = variants("warehouse", "fighter.Lookout.silver_bullets=true,false")
    loads = [v.state.fighters["Lookout"].sheet.details.get("ammunition") for v in found]
    assert loads == ["silver", None]


def test_a_lone_change_is_set_against_the_fight_as_it_is():
    found = variants("duel", "forms.hispo.steps=7")
    assert [(v.settings["forms.hispo.steps"], v.baseline) for v in found] == [(6, None), (7, 0)]


@pytest.mark.parametrize(
    ("texts", "wanted"),
    [
        (["forms.glabro.steps=4", "distance=30"], [(3, 30, None), (4, 30, 0)]),
        (
            ["forms.hispo.steps=7", "distance=5,6"],
            [(6, 5, None), (6, 6, None), (7, 5, 0), (7, 6, 1)],
        ),
        (["distance=30", "fighter.Maren.rage=9"], [(30, 6, None), (30, 9, 0)]),
        (["forms.hispo.steps=6", "distance=30"], [(6, 10, None), (6, 30, 0)]),
        (["distance=30"], [(10, None), (30, 0)]),
    ],
)
def test_a_lone_change_is_set_against_the_unchanged_fight_at_each_distance(texts, wanted):
    found = variants("duel", *texts)
    assert [(*v.settings.values(), v.baseline) for v in found] == wanted
    for variant in found:
        cells = (fighter.at for fighter in variant.state.fighters.values())
        assert variant.state.board.grid.distance(*cells) == variant.settings["distance"]


def test_a_group_s_baseline_has_each_member_s_value(tmp_path):
    path = tmp_path / "two.toml"
    path.write_text(
        encounter(hero(side="us", strength=2), foe(side="us", strength=4), foe(name="Cy", at="C1"))
    )
    found = variants_of(Source(path), [{"fighter.us.strength": 2}])
    assert [v.settings["fighter.us.strength"] for v in found] == ["2/4", 2]


def test_a_fighter_s_keys():
    rage, armed = (
        variants("rooftops", "fighter.maren.rage=9")[1],
        variants("rooftops", "fighter.Gunman.weapons=rifle+knife")[1],
    )
    maren = rage.state.fighters["Maren"]
    assert (rage.settings, maren.pools["rage"]) == ({"fighter.Maren.rage": 9}, 9)
    assert {f.held for n, f in armed.state.fighters.items() if "Gunman" in n} == {"rifle"}


@pytest.mark.parametrize(("fight", "far"), [("duel", 43), ("rooftops", 12), ("warehouse", 9)])
def test_the_nearest_enemies_start_exactly_that_far_apart(fight, far):
    for yards, variant in enumerate(variants(fight, f"distance=1..{far}"), 1):
        state, fighters = variant.state, variant.state.fighters.values()
        pack = [f.at for f in fighters if f.side == "pack"]
        others = [f.at for f in fighters if f.side != "pack"]
        assert min(state.board.grid.distance(a, b) for a in pack for b in others) == yards
        assert len({*pack, *others}) == len(fighters)
        assert all(map(state.board.walkable, pack + others))


@pytest.mark.parametrize(
    ("texts", "complaint"),
    [
        (["forms.hispo.stpes=6,7"], 'Did you mean "forms.hispo.steps"'),
        (["forms.hispo.steps=6,fast"], '"fast" should be a whole number'),
        (["fighter.Marren.strength=1,2"], 'Did you mean "Maren"'),
        (["fighter.Maren.strenght=1,2"], 'Did you mean "strength"'),
        (["fighter.Maren.strength=1,100"], "from 0 to 99"),
        (["fighter.Maren.form=hispo,bat"], 'no form "bat"'),
        (["fighter.strength=1,2"], "Name the fighter"),
        (["fighter.Rival.count=0..2"], "nobody on the side of rivals"),
        (["fighter.Rival.count=200"], "limit of 200"),
        (["fighter.Maren.at=B4,L4"], "Maren and Rival would both be at L4"),
        (["fighter.Maren.at=B4+C4"], "Give 1 cell"),
        (["fighter.Maren.at=B99"], "B99"),
        (["modules=none,flankng"], "flanking"),
        (["bot.wolves=idle"], "no side"),
        (["distance=2,90"], "no room"),
        (["distance=0,1"], "from 1"),
        (["distance"], "KEY=A,B"),
        (["distance=1..99999"], "limit of 1000"),
        (["distance=1..5:0"], "step of a range cannot be 0"),
        (["distance=2", "distance=3"], "Give it once"),
    ],
)
def test_what_is_wrong_is_named(texts, complaint):
    with pytest.raises(BadInput, match=complaint):
        variants("duel", *texts)


def test_a_group_is_made_smaller_from_its_end_and_larger_by_copies():
    few, usual, many = variants("rooftops", "fighter.gunman.count=2,4,7")
    assert [v.settings for v in (few, many)] == [{"fighter.Gunman.count": n} for n in (2, 7)]
    assert (few.baseline, usual.baseline) == (1, None)
    assert [name for name in few.state.fighters if "Gun" in name] == ["Gunman 1", "Gunman 2"]
    fighters, grid = many.state.fighters, many.state.board.grid
    assert len({fighter.at for fighter in fighters.values()}) == len(fighters) == 12
    for copy, original in (("Gunman 5", "Gunman 1"), ("Gunman 7", "Gunman 3")):
        assert fighters[copy].sheet == fighters[original].sheet
        assert grid.distance(fighters[copy].at, fighters[original].at) == 1


def test_copies_take_after_their_changed_original():
    state = variants("duel", "fighter.Rival.count=2", "fighter.Rival.strength=1")[1].state
    assert [f.sheet.traits["strength"] for f in state.fighters.values()] == [4, 1, 1]


def test_a_count_keeps_arrivals_and_goals_true(tmp_path):
    path = tmp_path / "late.toml"
    goal = {"side": "us", "text": "Stop them", "drop": ["Guard 1", "Guard 2"]}
    guards = foe(name="Guard", at=["E1", "E2"], arrives=2)
    path.write_text(encounter(hero(), foe(), guards, goal=[goal]))
    for variant in variants(str(path), "fighter.Guard.count=1,3"):
        names = [f"Guard {n + 1}" for n in range(variant.settings["fighter.Guard.count"])]
        scene = variant.state.scene
        assert [f.name for f in variant.state.offstage] == list(scene.goals[0].who) == names
        assert scene.arrivals == dict.fromkeys(names, 2)
    with pytest.raises(BadInput, match='The goal "Stop them" needs Guard 1'):
        variants(str(path), "fighter.Guard.count=0")


def test_a_copy_joins_a_fight_that_is_under_way(cli):
    cli("run", "duel", "--seed", 1, "--save", "half.jsonl")
    study = ("-n", 2, "--seed", 1, "--vary", "fighter.Rival.count=2", "--json")
    choices = cli("sim", "half.jsonl", *study).json["variants"][1]["choices"]
    assert choices["Rival 2"]["verbs"]["end"]


def test_places_can_be_varied_and_swapped():
    (_, swapped) = variants("duel", "fighter.Maren.at=l4", "fighter.Rival.at=B4")
    assert swapped.settings == {"fighter.Maren.at": "L4", "fighter.Rival.at": "B4"}
    assert swapped.usual == {"fighter.Maren.at": "B4", "fighter.Rival.at": "L4"}


def test_modules_are_all_that_are_on():
    source = Source(folders.find("encounter", "duel"), changes_in({"modules": ["book"]}, "test"))
    found = variants_of(source, crossed([read_vary("modules=none,Flanking+charging,book")]))
    assert [(v.settings["modules"], v.baseline) for v in found] == [
        ("none", 2),
        ("charging+flanking", 2),
        ("book", None),
    ]
    assert found[0].state.rules.values == variants("duel")[0].state.rules.values
    assert ["flanking" in v.state.rules.rows("everyone") for v in found] == [False, True, True]


def test_a_change_is_judged_with_the_same_bots():
    found = variants("duel", "bot.Pack=charger,tactician", "forms.hispo.steps=7")
    assert [(*v.settings.values(), v.baseline) for v in found] == [
        ("charger", 6, None),
        ("tactician", 6, None),
        ("charger", 7, 0),
        ("tactician", 7, 1),
    ]
    lone = variants("duel", "bot.pack=charger")
    assert [(v.settings["bot.pack"], v.baseline) for v in lone] == [
        ("tactician", None),
        ("charger", 0),
    ]
