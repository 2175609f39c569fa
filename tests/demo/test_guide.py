from random import Random

import pytest

from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.demo import captions
from tactic.demo.choices import LESSONS, MOST
from tactic.demo.guide import RETRY, Guide
from tactic.seat.glossary import TERMS
from tests.support import Bout, dice, foe, hero


def visit(seed, pick):
    """The guide at the end, and all that the visitor read, in order."""
    guide, read = Guide(seed), []
    while not guide.over:
        if guide.step() is None and not guide.over:
            question = guide.question()
            assert 1 <= len(question.choices) <= MOST
            choice = pick(question.choices)
            read.append((guide.news, f"{question.text} {choice.says}"))
            guide.choose(choice)
            assert len(read) < 120
    return guide, read


@pytest.mark.parametrize("seed", range(12))
def test_following_the_advice_covers_every_lesson_and_meets_celerity(seed):
    guide, read = visit(seed, lambda choices: choices[0])
    assert set(LESSONS) <= guide.learned
    assert any("Corvin buys 2 extra turns with Celerity" in news for news, _ in read)
    assert guide.state.result.winner


@pytest.mark.parametrize("seed", range(25))
def test_a_visitor_who_ignores_the_advice_still_reaches_the_recap(seed):
    pick = Random(seed).choice if seed > 2 else lambda choices: choices[-1]
    title, lines = visit(seed, pick)[0].recap()
    assert title in ("You win!", "You fall, this time", "The sun rises, and he slips away")
    assert lines[0].startswith("You dealt")


@pytest.mark.parametrize("word", ["Celerity", "aggravated"])
def test_a_term_is_explained_before_the_visitor_is_asked_anything_more(word):
    meaning = next(term.meaning for term in TERMS if term.word == word)
    _, read = visit(1, lambda choices: choices[0])
    first = next(n for n, (news, _) in enumerate(read) if word in news)
    assert sum(meaning in text for _, text in read) == 1
    assert any(meaning in text for _, text in read[first : first + 2])


def test_shifting_lights_more_ground_and_the_leap_shows_its_odds():
    guide, seen = Guide(1), {}
    while "Leap" not in seen:
        if guide.step() is None:
            choice = guide.question().choices[0]
            seen[choice.lesson] = choice
            guide.choose(choice)
    assert len(seen["Shift"].lights) > 2 * len(seen["Move"].lights)
    # Ten dice at 6, of which more must succeed than show a 1.
    assert seen["Leap"].says.startswith("95%")


def test_a_fall_can_be_tried_again():
    guide, offered = Guide(1), []
    while not guide.hero.gone:
        if guide.step() is None:
            choice = guide.question().choices[0]
            if choice.lesson == "Leap":
                guide.state, _ = rigged(guide.state)
            guide.choose(choice)
    while RETRY not in offered:
        offered = guide.question().choices
        guide.choose(offered[0])
    assert not (guide.hero.gone or guide.state.result)


def rigged(state):
    return engine.apply(state, Command("", "dice", "1 " * 10))


def questions(seed, pick=lambda choices: choices[0]):
    guide = Guide(seed)
    while not guide.over:
        if guide.step() is None and not guide.over:
            yield guide, (question := guide.question())
            guide.choose(pick(question.choices))


@pytest.mark.parametrize(
    ("words", "purpose"), [("A defence is a roll", "defence"), ("rolls to soak", "soak")]
)
def test_a_kind_of_roll_is_explained_beside_its_own_dice(words, purpose):
    question = next(question for _, question in questions(1) if words in question.text)
    assert question.rolls[-1].data["for"] == purpose


def test_a_visitor_who_stays_human_is_not_told_to_jump_once_the_vampire_has_come():
    def walk_and_wait(choices):
        return choices[0] if choices[0].lesson == "Move" else choices[-1]

    texts = [
        question.text
        for seed in range(6)
        for guide, question in questions(seed, walk_and_wait)
        if guide.state.board.grid.distance(guide.hero.at, guide.foe.at) <= 2
    ]
    assert any("No human is a match" in text for text in texts)
    assert not any("jump" in text or "across the gap" in text for text in texts)


def test_stuns_and_bought_turns_are_told_in_plain_words():
    read = [(guide.news, q) for seed in range(12) for guide, q in questions(seed)]
    stuns = [q.text for _, q in read if q.choices[0].label == "Shake off the stun"]
    assert stuns
    assert all("stunned" in text for text in stuns)
    assert not any("cycle" in news for news, _ in read)
    assert any("an extra turn" in q.text for _, q in read)


def test_a_shape_that_was_not_chosen_is_still_explained_when_a_frenzy_brings_it():
    visits = (visit(seed, lambda choices: choices[0])[1] for seed in range(40))
    read = next(read for read in visits if any("shifts to Crinos" in news for news, _ in read))
    assert any("Crinos is a werewolf's war form" in text for _, text in read)


def test_a_vampire_who_falls_off_the_roof_is_not_called_unharmed():
    bout = Bout(hero(kind="vampire", name="Corvin"), foe(at="E1"), terrain="._...")
    bout.play(f"{dice((2, 2))}; {dice((3, 2))}; Corvin: leap C1")
    news = " ".join(captions.news(bout.table.events()))
    assert bout.events("damage")[0]["levels"] == 0
    assert "Corvin falls" in news
    assert "out of the fight" in news
    assert "unharmed" not in news
