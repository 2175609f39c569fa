"""What must hold in every ruleset. A new one gets all of this by being listed in RULESETS."""

import fnmatch
import json
import os
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from tactic.bots import random_bot
from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.view import Seat, seen_events, view
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.rules.bundled_rules import sources_in
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.changes import Change
from tactic.storage.saves import records, saves
from tactic.table.commands.language import parse
from tactic.table.opening import Setup, open_fight
from tests.effects import generating
from tests.support import tactic

FIGHTS = ("footbridge", "warehouse", "rooftops")
# Fights that use what only one ruleset has.
OWN = [("met", "quarry"), ("streetfighter", "tag-bout"), ("streetfighter", "no-rules")]
# This one has the library's powers, and every verb of the module `book`.
OWN += [("w20", "barrow"), ("met", "barrow")]
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)
PAIRS = [*product(RULESETS, FIGHTS), *OWN]
# A number stands for a fight with generated kinds, forms, conditions, powers and table-wide rules.
GENERATED = [*product(generating.RULESETS, range(int(os.environ.get("GENERATED_FIGHTS", "6"))))]
every_fight = pytest.mark.parametrize(("ruleset", "fight"), [*PAIRS, *GENERATED])


def opened(ruleset, fight, cycles, seed):
    if isinstance(fight, int):
        return generating.table(ruleset, fight, cycles)
    return open_fight(fight, Setup([Change("bots.draw_after", cycles, "test")], ruleset, seed))


@cache
def played(ruleset, fight):
    """One side plays at random, and the other well enough for blows to land."""
    table = opened(ruleset, fight, 4, seed=[*FIGHTS, fight].index(fight))
    table.bots = {table.state.sides[0]: random_bot.choose}
    table.play_out()
    return table.history


def states(ruleset, fight, every=1):
    return [moment.state for moment in played(ruleset, fight).past[::every]]


def as_stored(state):
    return json.dumps(records.whole(state), default=records.plain)


@pytest.mark.parametrize(
    ("ruleset", "fight"), [*PAIRS, *GENERATED, *product(RULESETS, ("ford", "sparring"))]
)
@pytest.mark.parametrize("seed", range(2))
def test_random_play_ends_or_draws(ruleset, fight, seed):
    table = opened(ruleset, fight, 6, seed)
    table.bots = dict.fromkeys(table.state.sides, random_bot.choose)
    table.play_out()
    assert table.state.result
    assert engine.prompts(table.state) == []
    for moment in table.history.past:
        cells = [f.at for f in moment.state.fighters.values() if not f.gone]
        assert len(cells) == len(set(cells))
        assert all(map(moment.state.board.walkable, cells))
        assert all(left >= 0 for f in moment.state.fighters.values() for left in f.pools.values())


@every_fight
def test_every_offered_option_is_accepted_and_every_other_refused(ruleset, fight):
    random, accepted = Random(1), 0
    for state in states(ruleset, fight, every=3):
        for prompt in engine.prompts(state)[:2]:
            engine.apply(state, prompt.default)
            for option in prompt.options:
                if option.why_not:
                    with pytest.raises(Refused) as refusal:
                        engine.apply(state, prompt.answer(option, "A1"))
                    assert str(refusal.value) == option.why_not
                    continue
                targets = ["0" if option.takes else ""]
                if option.takes in ("cell", "fighter"):
                    aim = engine.aim(state, prompt.who, option)
                    cells = random.sample(aim.targets(), min(len(aim.targets()), 2))
                    targets = [aim.preview(cell).target for cell in cells]
                for target in targets:
                    command = prompt.answer(option, target)
                    assert parse(state, str(command)) == replace(command, prompt="")
                    accepted += engine.apply(state, command)[0] != state
    assert accepted > 10


@every_fight
def test_no_command_changes_the_state_that_it_was_given(ruleset, fight):
    random, refused = Random(2), 0
    for state in states(ruleset, fight, every=5):
        before, names = as_stored(state), list(state.fighters)
        for verb in state.ruleset.verbs:
            who = random.choice([*engine.waiting(state), random.choice(names)])
            target = random.choice([*names, "A1", "C4", "ZZ9", ""])
            try:
                engine.apply(state, Command(who, verb, random.choice(["", "", "9", "x"]), target))
            except (Refused, BadInput) as refusal:
                refused += bool(str(refusal))
        assert as_stored(state) == before
    assert refused > 10


@every_fight
def test_saving_and_loading_at_any_prompt_changes_nothing(ruleset, fight, tmp_path):
    history, path = played(ruleset, fight), tmp_path / "fight.jsonl"
    path.write_text("\n".join(saves.all_lines(history)) + "\n", "utf-8")
    loaded, notices = saves.read_save(path)
    assert (loaded, notices) == (history, [])
    for before, after in zip(loaded.past, history.past[1:], strict=False):
        assert engine.apply(before.state, after.command) == (after.state, list(after.events))


@every_fight
def test_only_a_roll_has_dice(ruleset, fight):
    """The report, the log and the dice tray all draw whatever an event has under that key."""
    events = [event for moment in played(ruleset, fight).past for event in moment.events]
    assert {event.type for event in events if "dice" in event.data} <= {"roll"}


@every_ruleset
def test_undo_restores_and_is_never_a_reroll(ruleset):
    table = open_fight(
        "footbridge", Setup(ruleset=ruleset, seed=0, changes=[Change("bots.draw_after", 4, "")])
    )
    for moment in played(ruleset, "footbridge").past[1:]:
        before = table.state
        table.submit(moment.command)
        table.undo()
        assert table.state == before
        table.submit(moment.command)
        assert table.state == moment.state


@every_fight
def test_changing_a_secret_leaves_the_other_side_s_view_equal(ruleset, fight):
    for state in states(ruleset, fight, every=4):
        seat = Seat(state.sides[0])

        def tampered(fighter):
            traits = {k: v if k == "health" else v + 1 for k, v in fighter.sheet.traits.items()}
            return replace(
                fighter,
                sheet=replace(fighter.sheet, traits=traits, knows=()),
                gear=(*fighter.gear, "knife"),
                at=0 if fighter.hidden else fighter.at,
            )

        fighters = {n: f if seat.owns(f.side) else tampered(f) for n, f in state.fighters.items()}
        other = replace(state, fighters=fighters, dice=Dice(999, 5, (1, 2)))
        assert view(other, seat) == view(state, seat)
        ours = [p for p in engine.prompts(state) if seat.owns(state.fighters[p.who].side)]
        assert view(state, seat).prompts == ours


@every_ruleset
def test_a_sealed_choice_does_not_show(ruleset):
    state = states(ruleset, "rooftops")[0]
    prompt, seat = engine.prompts(state)[0], Seat("coterie")
    answers = [prompt.answer(option) for option in prompt.enabled(prompt.default.verb)]
    outcomes = [engine.apply(state, answer) for answer in answers]
    seen = [(view(after, seat), seen_events(events, seat)) for after, events in outcomes]
    assert len(seen) > 1
    assert all(each == seen[0] for each in seen)


@every_ruleset
def test_an_answer_to_a_prompt_that_has_passed_is_refused(ruleset):
    state = states(ruleset, "footbridge")[0]
    stale = engine.prompts(state)[0].default
    while state.schedule.cycle <= 1:
        state, _ = engine.apply(state, engine.prompts(state)[0].default)
    with pytest.raises(Refused, match="already been answered"):
        engine.apply(state, stale)


@every_ruleset
def test_a_seed_gives_the_same_fight_under_any_hash_seed(ruleset):
    arguments = ("run", "warehouse", "--auto", "--seed", 5, "--json", "--ruleset", ruleset)
    arguments += ("--set", "bots.draw_after=8")
    runs = [tactic(*arguments, env={"PYTHONHASHSEED": seed}).stdout for seed in ("1", "2")]
    assert runs[0] == runs[1]
    assert json.loads(runs[0])["over"]


@every_ruleset
def test_every_rule_has_a_meaning_and_every_source_a_rule(ruleset):
    book = catalogue(RULESETS[ruleset])
    for key in book.defaults.values:
        assert book.about(key).means, key
        assert book.source(key) in ("text", "published", "ruling")
    for pattern in sources_in(book.game.rule_files):
        assert fnmatch.filter(book.defaults.values, pattern), pattern


@every_fight
def test_no_two_actions_of_a_prompt_share_a_key(ruleset, fight):
    from tactic.tui.fight.choosing.chooser import Chooser
    from tactic.tui.style.keys import ACTION_OF

    for state in states(ruleset, fight):
        seen = view(state, Seat())
        for prompt in seen.prompts:
            # The line that opens the rarer actions has the screen's own key for that.
            items = Chooser(seen, prompt).items
            keys = [item.key for item in items if item.key and ACTION_OF.get(item.key) != "more"]
            assert len(keys) == len(set(keys) - set(ACTION_OF))
