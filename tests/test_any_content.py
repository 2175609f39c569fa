"""Whatever rules and powers are accepted can be played: nothing loops, crashes or sticks."""

from itertools import islice
from random import Random

import pytest

from tactic.bots import charger, players, random_bot, tactician
from tactic.bots.players import MOST_ANSWERS
from tactic.core.engine import engine
from tactic.core.engine.view import Seat, view
from tactic.core.errors import BadInput
from tactic.rules import RULESETS
from tactic.seat.prospects import Forecaster
from tactic.seat.threats import worst_first
from tactic.storage.rules.changes import Change
from tactic.table.opening import Setup, open_fight
from tests import generated
from tests.support import Bout, foe, garou, hero

FIGHTS = {"streetfighter": ("sparring", "no-rules", "tag-bout")}
BOTS = (tactician.choose, tactician.choose, random_bot.choose, charger.choose)


def generated_table(ruleset, seed):
    """Changes that are refused are dropped until the rest are accepted."""
    random = Random(seed)
    fight = random.choice(FIGHTS.get(ruleset, ("duel", "footbridge", "quarry", "ford")))
    fighters = open_fight(fight, Setup(ruleset=ruleset)).state.fighters.values()
    changes = generated.house_rules(random, ruleset, 25, fighters)
    powers = [] if ruleset in FIGHTS else ["alpha", "omega"]
    rows = [change for name in powers for change in generated.power(random, ruleset, name)]
    while True:
        try:
            setup = Setup([*changes, *rows, Change("bots.draw_after", 3, "")], ruleset, seed)
            table = open_fight(fight, setup)
            break
        except BadInput as error:
            blamed = [change for change in changes if change.key in str(error)]
            changes.remove((blamed or changes)[0])
    for name in list(table.state.fighters) if powers else ():
        table.enter(f"set {name} powers {', '.join(powers)}")
    table.bots = {side: random.choice(BOTS) for side in table.state.sides}
    return table


def play_through(table):
    while name := table.auto_answers.unattended(table.state):
        state = table.state
        engine.apply(state, engine.prompt_for(state, name).default)
        table.stand_in(name)
        assert len(table.history.past) < 5000
    assert table.state.result


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_generated_rules_and_powers_play_to_an_end_with_legal_defaults(ruleset, seed):
    play_through(generated_table(ruleset, seed))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_is_offered_under_generated_rules_can_be_forecast(ruleset):
    table, weighed = generated_table(ruleset, 1), 0
    play_through(table)
    for state in (moment.state for moment in table.history.past[:80:2] if not moment.state.result):
        who = state.fighters[engine.waiting(state)[0]]
        for seen in (view(state, Seat()), view(state, Seat(who.side))):
            prompt = seen.prompts[0]
            forecaster = Forecaster(seen, prompt)
            for option in prompt.enabled():
                if option.takes in ("cell", "fighter"):
                    cells = islice(prompt.aim(option).each_target(), 1)
                    weighed += sum(bool(forecaster.of_aim(option, cell)) for cell in cells)
                else:
                    weighed += bool(forecaster.of_answer(option))
            weighed += len(worst_first(forecaster.threats.at(who.at)))
    assert weighed


def uses(bout):
    return [event["power"] for event in bout.events("power")]


def test_a_bot_never_uses_a_power_that_does_nothing():
    rules = {"powers": {"hum": {"action": "free"}, "tic": {"action": "interrupt", "cost": 1}}}
    bout = Bout(garou(powers=["hum", "tic"]), foe(), rules=rules)
    bout.table.play_out()
    assert bout.state.result
    assert uses(bout) == []


def test_a_bot_uses_a_power_that_takes_nothing_once_in_a_cycle():
    glare = {"action": "free", "reach": 9, "hostile": True, "do": [{"wound": 1, "type": "lethal"}]}
    rules = {"powers": {"glare": glare}, "bots": {"draw_after": 2}}
    bout = Bout(garou(powers=["glare"]), foe(health=99, stamina=20), rules=rules)
    bout.table.play_out()
    assert uses(bout) == ["Glare"] * 2


def test_a_bundled_bot_that_goes_round_in_circles_is_cut_short(monkeypatch):
    def dithers(view, prompt, luck):
        return prompt.first("shift") or prompt.default

    monkeypatch.setitem(players.BOTS, "dither", dithers)
    bout = Bout(garou(), foe(), rules={"shift": {"rage": 0}, "bots": {"draw_after": 1}})
    bout.table.play_out({"us": dithers, "them": lambda view, prompt, luck: prompt.default})
    assert bout.state.result
    assert MOST_ANSWERS - 1 <= len(bout.events("shift")) <= MOST_ANSWERS


def test_the_usual_card_is_one_that_can_be_played():
    change = Change("maneuvers.block.technique", "parry", "test")
    table = open_fight("tag-bout", Setup([change]))
    prompt = engine.prompts(table.state)[0]
    assert prompt.default.choice in [option.choice for option in prompt.enabled("card")]


def test_a_bot_aims_a_grenade_whose_blast_has_no_area():
    rush = {"action": "free", "effects": [{"modify": "damage.dice", "add": 9}]}
    rules = {"powers": {"rush": rush}, "weapons": {"grenade": {"explodes": "rush"}}}
    bout = Bout(hero(weapons=["grenade"]), foe(health=30), rules=rules)
    bout.table.play_out()
    assert bout.state.result
