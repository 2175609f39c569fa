from collections import Counter

import pytest

from tactic.core.engine.view import Seat
from tactic.seat.log_entries import entries
from tactic.table.opening import Setup, open_fight
from tests.rules.met.bouts import LOSE, TIE, WIN, clash, hands, met
from tests.rules.streetfighter.ring import cards, hits, ring
from tests.support import Bout, dice, foe, garou, hero


def lines(bout, type="attack", side=None):
    return [e.text for e in entries(bout.table.events(Seat(side))) if e.event.type == type]


@pytest.mark.parametrize(
    ("faces", "answer", "outcome"),
    [
        ([(2, 2)], "take", "miss."),
        ([(2, 2)], "dodge", "miss."),
        ([(2, 8), (2, 8)], "dodge", "dodged."),
        ([(2, 8), (2, 8)], "block", "blocked."),
        ([(1, 8), (1, 2), (2, 2)], "take", "no harm."),
        ([(1, 8), (3, 2), (2, 8), (2, 2)], "dodge", "past a dodge, 2 bashing, stunned."),
    ],
)
def test_an_attack_with_dice_is_one_line(faces, answer, outcome):
    bout = Bout(hero(), foe()).play(f"{dice(*faces)}; Ash: attack Foe; Foe: {answer}")
    assert lines(bout) == [f"Ash attacks Foe with punch: {outcome}"]
    assert not lines(bout, "roll")


def test_the_line_says_who_is_out():
    bout = Bout(hero(weapons=["knife"]), foe(lethal=6), foe(name="Cur", at="K1"))
    bout.play(f"{dice((1, 8), (1, 2), (1, 8), (2, 2))}; Ash: attack Foe; Foe: take")
    assert lines(bout) == ["Ash attacks Foe with knife: 1 lethal, incapacitated!"]


def test_a_challenge_gives_its_last_hands():
    bout = met(hero(brawl=1), foe()).play(clash(LOSE), finish=False)
    assert lines(bout) == ["Ash attacks Foe with punch: scissors to rock..."]
    bout.play(f"Ash: retest; {hands(WIN)}")
    assert lines(bout) == ["Ash attacks Foe with punch: rock to scissors, 1 bashing."]


def test_a_card_and_its_block_are_part_of_the_line():
    bout = ring({}, {"willpower": 1, "block": 1})
    bout.play(f"{cards('strong')}; {hits(2, 3)}; Ash: attack Foe; Foe: block")
    assert lines(bout) == ["Ash attacks Foe with Strong: past a block, 2 damage."]
    assert not lines(bout, "card")


def test_a_fire_after_a_blow_is_not_the_blow_s_doing():
    bout = Bout(hero(initiative=1), foe(), terrain=".^...").play("Foe: end")
    bout.play(f"{dice((1, 8), (1, 2), (2, 2))}; Ash: attack Foe; Foe: take; Ash: end")
    assert lines(bout) == ["Ash attacks Foe with punch: no harm."]
    assert len(lines(bout, "damage")) == 1


@pytest.mark.parametrize("rules", [{}, {"fog": {"on": True}}])
def test_the_order_of_play_is_one_line_whoever_is_hidden(rules):
    bout = Bout(hero(), foe(), foe(name="Cur", at="K1", hidden=True, initiative=25), rules=rules)
    assert len(bout.events("order")) > 1
    assert lines(bout, "order") == ["Initiative: Ash (30), Cur (25), Foe (20)."]
    assert lines(bout, "order", "us") == [
        e.text for e in bout.table.events(Seat("us")) if e.type == "order"
    ]


def test_the_dog_in_the_dark_has_no_line_of_its_own():
    table = open_fight("low-water-2", Setup(seed=3))
    while not any(event.type == "order" for event in table.events()):
        table.submit(table.view().prompts[0].default)
    (line,) = (entry.text for entry in entries(table.events()) if entry.event.type == "order")
    assert "Dog (" in line


def test_a_drawn_power_is_not_said_to_be_made():
    gift = {
        "name": "Hex",
        "action": "free",
        "roll": "wits",
        "difficulty": 6,
        "do": [{"say": "It works."}],
    }
    bout = met(garou(rage=0, powers=["hex"]), foe(), rules={"powers": {"hex": gift}})
    bout.play(f"dice 1; Ash: use hex; Ash: throw {TIE[0]}")
    (throw,) = bout.events("throw")
    assert (throw["result"], throw["text"].endswith("neither wins.")) == ("drawn", True)


@pytest.mark.parametrize("fight", ["footbridge", "ford", "quarry", "no-rules"])
def test_folding_a_whole_fight_loses_no_event_and_no_wound(fight):
    table = open_fight(fight, Setup(seed=4))
    table.play_out()
    events = [event for event in table.events() if event.type not in ("turn", "order")]
    found = [entry for entry in entries(table.events()) if entry.event.type != "order"]
    assert Counter(id(e) for entry in found for e in entry.events) == Counter(map(id, events))
    assert sum(entry.event.type == "attack" for entry in found) == sum(
        e.type == "attack" for e in events
    )
    for entry in found:
        for event in entry.events:
            assert event.type != "damage" or (event.data.get("out") or "") in entry.text
