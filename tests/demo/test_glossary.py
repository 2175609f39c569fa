import pytest

from tactic.bots.players import BOTS, USUAL
from tactic.demo.captions import news
from tactic.lab.playing.bot_fight import play
from tactic.seat.glossary import Glossary
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter


@pytest.mark.parametrize(
    ("fight", "word"), [("moot", "retest"), ("quarry", "bomb"), ("sparring", "Willpower")]
)
def test_a_word_is_explained_under_a_caption_that_uses_it(fight, word):
    first, glossary = read_encounter(folders.bundled("encounter")[fight]).state, Glossary()
    caption = next(
        " ".join(news(events))
        for state, events, _ in play(first, 5, dict.fromkeys(first.sides, BOTS[USUAL]))
        if any(word in term.text for term in glossary.new_in(state, events))
    )
    assert word in caption
