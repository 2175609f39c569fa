from random import Random

import pytest

from tactic.core import engine
from tactic.core.prompts import Command
from tactic.demo.choices import LESSONS, MOST
from tactic.demo.glossary import TERMS
from tactic.demo.guide import RETRY, Guide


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
    # Ten dice with a running start, and two successes needed.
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
