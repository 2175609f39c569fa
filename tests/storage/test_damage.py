"""Damaged input gives a value that can be used, or an error that names the file."""

import json
import tomllib
from contextlib import suppress
from functools import cache

import pytest
import tomli_w
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tactic.core.engine.report import report
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage import folders
from tactic.storage.checks import check
from tactic.storage.encounters.sheets import read_sheet
from tactic.storage.maps import read_map
from tactic.storage.rules.changes import parse_setting, read_house_rules
from tactic.storage.rules.house_rules import house_rules
from tactic.storage.saves import saves, seating
from tactic.storage.saves.history import History
from tactic.storage.text import decode
from tactic.table.account import account
from tactic.table.commands.language import TABLE_VERBS, without_comment
from tactic.table.commands.rulings import all_rulings
from tactic.table.opening import Setup, open_fight
from tactic.table.table import Table
from tests.support import Bout, foe, garou, hero

some = settings(max_examples=40)

MAP = """name = "Yard"
grid = "square"
gap_depth = 20
terrain = ".*+.\\n._,."
heights = "0001\\n0000"
legend."*" = { like = "rough", name = "thorns", cost = 3, cover = true }
"""
SHEET = """name = "Prêtre"
sheet = "ahroun"
form = "crinos"
lethal = 1
hidden = false
armor = "kevlar vest"
weapons = ["klaive", "rifle"]
conditions = ["prone"]
"""
RULES = """forms.hispo.steps = 7
soak.garou.lethal = ["stamina"]
grid.diagonal = 1.5
fog.on = true
"""
ROWS = """weapons.maul = { kind = "blunt", difficulty = 6, damage = 2, type = "lethal", reach = 1 }
powers.roar = { action = "move", roll = ["wits"], cost = 1 }
maneuvers.smash = { with = "maul", requires = { brawl = 1 } }
"""
ENCOUNTER = f"""ruleset = "w20"
play_as = "us"
players = ["us"]
[map]
{MAP}
[rules]
{RULES}{ROWS}
[[fighter]]
side = "us"
at = "A1"
{SHEET}
[[fighter]]
name = "Thug"
side = "them"
at = ["D1", "D2"]
weapons = ["maul"]
"""

WORDS = st.sampled_from(
    [
        *(
            "",
            " ",
            ".",
            "..",
            "/",
            "~",
            "~\0",
            "\0",
            "\n",
            "*",
            "a.b",
            "none",
            "x" * 300,
            "狼",
            "²",
        ),
        *("A1", "B2", "ZZZZ999999", "1", "-1", "nan", "true", "it.toml", "moor", "thug", "garou"),
        *("name", "sheet", "at", "map", "kind", "rules", "weapons", "terrain", "fighter", "step"),
    ]
) | st.text(max_size=4)
NUMBERS = st.sampled_from([0, 1, -1, 2, 7, 99, 100, 10**6, 2**63 - 1, 0.5, 1e308, float("nan")])


def nested(leaves):
    return leaves | st.lists(leaves, max_size=2) | st.dictionaries(WORDS, leaves, max_size=2)


TOML_VALUES = nested(nested(WORDS | NUMBERS | st.booleans() | st.dates()))
JSON_VALUES = nested(WORDS | NUMBERS | st.booleans() | st.none())


def places(value):
    """Every table or list inside a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def reshape(draw, document, values, spots=None):
    """Replace, drop or rename one thing, anywhere in a document that stays well-formed."""
    spots = spots or list(places(document))
    holder, key = spots[draw(st.integers(0, len(spots) - 1))]
    how = draw(st.sampled_from(["replace", "replace", "drop", "rename"]))
    if how == "replace":
        holder[key] = draw(values)
    elif how == "rename" and isinstance(holder, dict):
        holder[draw(WORDS)] = holder.pop(key)
    else:
        del holder[key]
    return document


@st.composite
def spliced(draw, content):
    start = draw(st.integers(0, len(content)))
    junk = st.binary(max_size=4) | st.text('ax1 ="[]{}.,\n#é-\\', max_size=5).map(str.encode)
    return content[:start] + draw(junk) + content[start + draw(st.integers(0, 12)) :]


@st.composite
def reshaped(draw, text):
    return tomli_w.dumps(reshape(draw, tomllib.loads(text), TOML_VALUES)).encode()


def damaged(text):
    return reshaped(text) | spliced(text.encode()) | spliced(text.encode("utf-16"))


def value_or_error(read, path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    try:
        return read(path)
    except BadInput as error:
        assert error.problems
        assert all(path.name in problem for problem in error.problems)
    return None


def is_playable(table):
    """Bots make a few moves, and the fight can be reported."""
    for _ in range(6):
        if table.state.result is None:
            table.submit(table.auto_answers.suggestion(table.state, table.view().waiting[0]))
    return "fighters" in report(table.view(), table.events())


def opened(path):
    return open_fight(str(path), Setup(seed=1))


@given(st.binary(max_size=30))
@example(b"\xff\xfe\x00")
def test_any_bytes_are_some_text(content):
    assert "\r" not in decode(content)


@some
@given(damaged(MAP))
def test_a_map(tmp_path, content):
    if map := value_or_error(read_map, tmp_path / "it.toml", content):
        assert len(map.terrain) == len(map.heights) == map.grid.width * map.grid.height


@some
@given(damaged(SHEET))
@example(b"wits = 0x" + b"f" * 5000)
@example(b'sheet = "~\\u0000"')
def test_a_sheet(tmp_path, content):
    if keys := value_or_error(read_sheet, tmp_path / "it.toml", content):
        assert all(0 <= value <= 99 for value in keys.values() if isinstance(value, int))


@some
@given(damaged(RULES + ROWS))
@example(b"a" + b".a" * 1100 + b" = 1")
def test_house_rules(tmp_path, content):
    def read(path):
        return house_rules(RULESETS["w20"], read_house_rules(path))

    if rules := value_or_error(read, tmp_path / "it.toml", content):
        assert 0 <= rules.number("forms.hispo.steps") <= 999


@some
@given(
    st.sampled_from(["fog.on", "leap.high", "weapons.new.kind", "powers..action"]) | WORDS, WORDS
)
def test_a_setting(key, value):
    try:
        assert house_rules(RULESETS["w20"], [parse_setting(f"{key}={value}")]).values
    except BadInput as error:
        assert str(error).startswith("--set")


@given(damaged(ENCOUNTER))
def test_an_encounter(tmp_path, content):
    if table := value_or_error(opened, tmp_path / "it.toml", content):
        assert is_playable(table)


@some
@given(st.sampled_from([MAP, SHEET, RULES, ENCOUNTER]).flatmap(damaged))
def test_a_file_of_any_kind_is_checked_and_listed(tmp_path, content):
    if found := value_or_error(check, tmp_path / "it.toml", content):
        assert found[0]
        assert folders.blurb_of(tmp_path / "it.toml").name


@some
@given(damaged(ROWS))
def test_the_user_s_own_rows_never_stop_another_fight(home, content):
    value_or_error(check, home / "rules" / "it.toml", content)
    assert is_playable(Bout(hero(), foe()).table)


@some
@given(st.data())
def test_invitations(home, data):
    seats = (seating.Invitation("Ash", "player", "ash-1", ("Ash",)),)
    seating.write_seating("it", seating.Seating(seats, 2222))
    path = home / "hosting" / "it.json"
    changed = json.dumps(reshape(data.draw, json.loads(path.read_text()), JSON_VALUES)).encode()
    content = data.draw(st.just(changed) | spliced(path.read_bytes()))
    if found := value_or_error(lambda path: seating.read_seating("it"), path, content):
        assert isinstance(found.port, int)


@cache
def short_fight(ruleset):
    fighters = (hero(), foe()) if ruleset == "streetfighter" else (garou(), foe(sheet="gunman"))
    bout = Bout(*fighters, ruleset=ruleset, terrain="...\n..+", rules={"fog": {"on": True}})
    assert is_playable(bout.table)
    bout.play("terrain A2 wall; dice 3; undo")
    return saves.all_lines(bout.table.history)


def resumed(path):
    return Table(*saves.read_save(path))


@some
@given(st.sampled_from(list(RULESETS)), st.data())
def test_a_save_with_damaged_bytes_is_refused_or_opens_at_a_true_moment(home, ruleset, data):
    path, content = home / "saves" / "it.jsonl", "\n".join(short_fight(ruleset)).encode()
    history = value_or_error(resumed, path, content).history
    if table := value_or_error(resumed, path, data.draw(spliced(content))):
        assert table.state in [moment.state for moment in (*history.past, *history.undone)]
    assert len(folders.unfinished_saves(5)) <= 1


@given(st.sampled_from(list(RULESETS)), st.data())
def test_a_save_that_was_badly_repaired_by_hand(tmp_path, ruleset, data):
    lines = [json.loads(line) for line in short_fight(ruleset)]
    for line in lines:
        del line["check"]
    # The rules are most of a save, and would take most of the damage.
    rules = lines[0]["state"]["rules"]
    spots = [(holder, key) for holder, key in places(lines) if holder is not rules or "fog" in key]
    content = "\n".join(map(json.dumps, reshape(data.draw, lines, JSON_VALUES, spots))).encode()
    if table := value_or_error(resumed, tmp_path / "it.jsonl", content):
        with suppress(Refused):
            assert is_playable(table)
        assert account(table.history)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"form":"homid",', ""),
        ('"brawl":0,', ""),
        ('"held":"heavy_pistol"', '"held":"wand"'),
        ('"carrier":""', '"carrier":"Nobody"'),
        ('"cycle":1', '"cycle":"first"'),
    ],
)
def test_a_slip_in_a_repair_is_reported_by_line(tmp_path, old, new):
    path, header = tmp_path / "it.jsonl", short_fight("w20")[0].rpartition(',"check"')[0] + "}"
    path.write_text(header, "utf-8")
    assert is_playable(resumed(path))
    path.write_text(header.replace(old, new), "utf-8")
    with pytest.raises(BadInput, match="line 1: The save is damaged"):
        resumed(path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[1]", "it is not a JSON object"),
        ('{"command":null}', '"changes" is missing'),
        ('{"undo":"one"}', "a value is of the wrong type"),
        ('{"undo":5}', "there is not that much to undo"),
        ('{"changes":{"dice":{"seed":"x"}}}', "dice.seed: Input should be a valid integer"),
        ('{"changes":{"stack":[{"step":"nap"}]}}', 'there is no step "nap"'),
        ('{"changes":{"fighter_order":["Ash"]}}', "the order of fighters"),
    ],
)
def test_damage_is_given_its_file_its_line_and_its_cause(tmp_path, line, cause):
    path = tmp_path / "it.jsonl"
    path.write_text(f"{short_fight('w20')[0]}\n{line}\n", "utf-8")
    with pytest.raises(BadInput) as error:
        resumed(path)
    assert str(error.value).startswith(f"{path}: line 2: The save is damaged here ({cause}")


@cache
def fresh_fight(ruleset):
    first = hero() if ruleset == "streetfighter" else garou(weapons=["klaive"], rage=4)
    return Bout(first, foe(), ruleset=ruleset, terrain="....\n.+_o").table.history.past[0]


ARGUMENTS = WORDS | st.sampled_from(
    [
        *(
            "Ash",
            "Foe",
            "us",
            "them",
            "with",
            "to",
            "at",
            "for",
            "as",
            "on",
            "by",
            ":",
            "#",
            '"',
            "+",
        ),
        *("2", "0", "+1", "999", "9" * 5000, "C1", "claws", "crinos", "lethal", "side", "prone"),
        *("attack", "dice", "rock", "fierce", "strength", "all", "armour", "waive", "hidden"),
    ]
)


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_line_is_carried_out_or_refused_with_nothing_changed(ruleset, data):
    table = Table(History([fresh_fight(ruleset)]))
    verbs = [*table.state.ruleset.verbs, *all_rulings(table.state), *TABLE_VERBS]
    line = st.tuples(
        st.sampled_from(["", "", "Ash:", "Foe: ", "waive", "Nobody:"]),
        st.sampled_from(verbs),
        st.lists(ARGUMENTS, max_size=4).map(" ".join),
    ).map(" ".join)
    for text in data.draw(st.lists(line | WORDS, min_size=8, max_size=8)):
        before = table.state
        try:
            table.enter(without_comment(before, text), script=True)
        except (BadInput, Refused) as error:
            assert str(error)
            assert table.state is before
    assert json.dumps(report(table.view(), table.events()))
