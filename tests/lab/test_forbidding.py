import pytest

from tactic.bots.players import BOTS
from tactic.core.engine import engine
from tactic.core.engine.bans import is_forbidden
from tactic.core.engine.options import Command
from tactic.core.engine.view import Seat, view
from tactic.core.errors import BadInput, Refused
from tactic.lab.playing.bot_fight import play
from tactic.lab.varying.crossing import crossed, read_vary
from tactic.lab.varying.forbidding import read_forbid
from tactic.lab.varying.variants import Source, variants_of
from tactic.storage import folders
from tactic.storage.saves.saves import read_save


def variants(fight, *forbid, vary=(), ruleset=None):
    source = Source(folders.find("encounter", fight), (), ruleset)
    return variants_of(source, crossed(list(map(read_vary, vary)), read_forbid(forbid)))


def test_a_ban_covers_the_verbs_that_count_as_its_own_and_only_its_side():
    state = variants("duel", "Pack=shift Hispo", "pack=move", "rivals=defense")[1].state
    state = view(state, Seat("pack")).known
    assert is_forbidden(state, "pack", "begin", "hispo by rage")
    assert is_forbidden(state, "pack", "shift", "hispo by action")
    assert is_forbidden(state, "pack", "run")
    assert is_forbidden(state, "rivals", "dodge")
    assert not is_forbidden(state, "pack", "shift", "crinos by rage")
    assert not is_forbidden(state, "pack", "shift")
    assert not is_forbidden(state, "rivals", "shift", "hispo")


def test_the_engine_refuses_what_is_forbidden():
    state, _ = engine.begin(variants("duel", "pack=shift crinos", "pack=rage")[1].state)
    assert [option.choice for option in engine.prompt_for(state, "Maren").enabled("rage")] == ["0"]
    with pytest.raises(Refused, match="This study forbids that to pack"):
        engine.apply(state, Command("Maren", "begin", "crinos"))
    after, _ = engine.apply(state, Command("Maren", "begin", "lupus"))
    assert after.fighters["Maren"].form == "lupus"


def test_a_forbidden_default_gives_place_to_another_choice():
    state, _ = engine.begin(variants("sparring", "red=card block")[1].state)
    prompt = engine.prompt_for(state, "Ayumi")
    assert prompt.default.choice != "block"
    assert not prompt.first("card", "block")
    engine.apply(state, prompt.default)


@pytest.mark.parametrize(
    ("fight", "ruleset"), [("duel", "w20"), ("duel", "met"), ("sparring", None)]
)
def test_a_side_that_is_forbidden_everything_still_has_legal_defaults(fight, ruleset):
    plain = variants(fight, ruleset=ruleset)[0].state
    side, other = plain.sides
    verbs = [f"{side}={verb}" for verb in plain.ruleset.verbs if verb != "end"]
    first = variants(fight, *verbs, ruleset=ruleset)[1].state
    before = first
    for state, _, command in play(first, 1, {side: BOTS["random"], other: BOTS["charger"]}):
        if command and command.who and before.fighters[command.who].side == side:
            assert command == engine.prompt_for(before, command.who).default
        before = state
    assert before.result.winner == other


@pytest.mark.parametrize("bot", ["tactician", "random"])
def test_no_bot_does_what_is_forbidden(bot):
    first = variants("duel", "pack=leap", "pack=attack bite", "pack=shift crinos")[1].state
    bots = {"pack": BOTS[bot], "rivals": BOTS["charger"]}
    said = {
        command.words.replace("Rival with ", "")
        for seed in range(4)
        for _, _, command in play(first, seed, bots, brief=True)
        if command and command.who == "Maren"
    }
    assert said
    assert not [s for s in said if s.startswith(("leap", "rake", "attack bite")) or "crinos" in s]


def test_it_is_compared_with_the_fight_as_written():
    found = variants("duel", "pack=leap", "pack=shift hispo")
    assert [(v.settings, v.baseline) for v in found] == [
        ({"forbid.pack": "none"}, None),
        ({"forbid.pack": "leap+shift hispo"}, 0),
    ]
    swept = variants("duel", "pack=leap", vary=["distance=3,9"])
    assert [(*v.settings.values(), v.baseline) for v in swept] == [
        (3, "none", None),
        (3, "leap", 0),
        (9, "none", None),
        (9, "leap", 2),
    ]


def test_a_saved_replay_keeps_the_ban(cli, tmp_path):
    save = tmp_path / "fight.tactic"
    cli("sim", "duel", "--forbid", "pack=leap", "--seed", 1, "--replay", "2:1", "--save", save)
    assert is_forbidden(read_save(save)[0].past[-1].state, "pack", "leap")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("leap", "SIDE=VERB"),
        ("pakc=leap", 'Did you mean "pack"'),
        ("pack=laep", 'Did you mean "leap"'),
        ("pack=shift hipso", 'Did you mean "hispo"'),
        ("pack=shift bite", 'no "bite" for "shift"'),
        ("pack=attack with clwas", 'Did you mean "claws"'),
        ("pack=end", "has to end"),
    ],
)
def test_what_is_wrong_is_named(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        variants("duel", text)
