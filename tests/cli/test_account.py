"""The Markdown account puts each roll under its own action."""

import pytest

from tactic.bots.players import BOTS
from tactic.table.account import account
from tactic.table.opening import Setup, open_fight
from tactic.table.rolls import lines_with_rolls
from tests.support import Bout, dice, foe, garou, hero


def rolls_under(bout):
    """Each line of the account that has rolls, with what they were for."""
    found = []
    for line in account(bout.table.history).splitlines():
        if line.startswith("- "):
            found.append((line[2:], []))
        elif line.startswith("  - "):
            found[-1][1].append(line[4:].partition(":")[0])
    return [(line, rolls) for line, rolls in found if rolls]


def test_an_attack_its_defence_and_its_wound_each_have_their_own():
    script = f"{dice((2, 9), (2, 2), (3, 9), (2, 2))}; Ash: attack Foe with punch; Foe: dodge"
    (attack, defence, wound) = rolls_under(Bout(hero(), foe()).play(script))
    assert attack == ("Ash attacks Foe with punch.", ["Ash, attack"])
    assert defence == ("Foe tries to dodge.", ["Foe, defence"])
    assert wound[0].startswith("Foe takes 3") and wound[1] == ["Ash, damage", "Foe, soak"]


def test_a_roll_that_leads_to_nothing_is_not_given_to_the_next_action():
    bout = Bout(
        garou(powers=["mother's touch"]),
        foe(),
        hero(name="Hurt", at="A2", initiative=1, lethal=2),
    )
    bout.play(f"roll 3 for Foe; {dice((9, 2))}; Ash: cast Hurt with mother's touch; Ash: end")
    assert rolls_under(bout.play("Foe: move C1")) == [
        ("*Ruling: a roll of 3 for Foe.*", ["Foe, check"]),
        ("Ash uses Mother's Touch on Hurt.", ["Ash, power"]),
    ]


@pytest.mark.parametrize("bot", ["tactician", "random"])
@pytest.mark.parametrize(
    ("fight", "ruleset"), [("warehouse", "w20"), ("rooftops", "classic"), ("tag-bout", None)]
)
def test_every_roll_is_told_once_under_a_line_about_whoever_rolled_or_was_hit(fight, ruleset, bot):
    table = open_fight(fight, Setup(ruleset=ruleset, seed=1))
    table.play_out(dict.fromkeys(table.state.sides, BOTS[bot]))
    lines = lines_with_rolls(table.history.past)
    rolls = [event for event in table.events() if event.type == "roll" and not event.minor]
    assert sorted(roll.text for line in lines for roll in line.rolls) == sorted(
        roll.text for roll in rolls
    )
    aims = {}
    for line in lines:
        about = line.event.data
        if line.event.type == "attack":
            aims[about["who"]] = about.get("target")
        for roll in line.rolls:
            who, purpose = roll.data["who"], roll.data["for"]
            if purpose == "damage" and line.event.type == "damage":
                assert about["who"] in (who, aims.get(who))
            elif purpose not in ("soak", "hold"):
                assert about["who"] == who
