"""Numbers in sentences."""

import pytest

from tactic.core.words import count


@pytest.mark.parametrize(
    ("number", "said"), [(0, "0 turns"), (1, "1 turn"), (1.004, "1 turn"), (1.05, "1.05 turns")]
)
def test_a_noun_agrees_with_the_number_as_it_is_shown(number, said):
    assert count(number, "turn") == said
