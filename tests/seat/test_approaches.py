"""Whatever is offered as one choice can be played, in the bundled fights of every ruleset."""

import pytest

from tactic.core.engine import engine
from tactic.core.engine.view import Seat, view
from tactic.seat.approaches import approaches
from tactic.table.opening import Setup, open_fight


def turns(fight, most):
    """Each true state of a fight between bots, with a turn's prompt as its own side knows it."""
    table = open_fight(fight, Setup(seed=1))
    table.play_out()
    states = [m.state for m in table.history.past if any(e.type == "turn" for e in m.events)]
    for state in states[:most]:
        for name in engine.waiting(state)[:1]:
            seen = view(state, Seat(state.fighters[name].side))
            if seen.prompts[0].kind == "turn":
                yield state, seen, seen.prompts[0]


@pytest.mark.parametrize("fight", ["footbridge", "ford", "quarry", "tag-bout"])
def test_a_way_in_is_legal_and_so_is_its_blow_if_nothing_goes_wrong(fight):
    blows = 0
    for state, seen, prompt in turns(fight, 30 if fight == "tag-bout" else 12):
        for enemy in seen.known.enemies_of(seen.known.fighters[prompt.who]):
            for way in approaches(seen, prompt, enemy):
                now = state
                for command in way.commands:
                    if command.verb == "attack":
                        asked = [(p.who, p.kind) for p in engine.prompts(now)]
                        me = now.fighters[prompt.who]
                        if asked != [(me.name, "turn")] or me.at != way.path[-1] or me.conditions:
                            break
                        blows += 1
                    now, _ = engine.apply(now, command)
    assert blows
