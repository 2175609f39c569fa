"""The scene on the screen: its goal's line, its page, and the ways on from it."""

from collections.abc import Collection, Sequence
from pathlib import PurePath

from tactic.core.engine.view import View
from tactic.seat.glossary import Term
from tactic.seat.goals import goal_text, goals_of, still_to_come, zones_of
from tactic.tui.fight.choosing.items import Item
from tactic.tui.style.keys import Keymap
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets.lines import Line, Span, section, shorten, spread, width_of


def is_another_scene(before: View, after: View) -> bool:
    """Say whether the table has moved on, or back, so that no cell means what it did."""
    old, new = before.known, after.known
    return (old.scene.number, old.title, old.board.grid) != (
        new.scene.number,
        new.title,
        new.board.grid,
    )


def ways_on(view: View, rulings: Collection[str], keys: Keymap) -> tuple[Item, ...]:
    """List the menu's lines that move the story on. The `value` of each is a ruling's verb."""
    state, items = view.known, []
    if state.scene.peace and "fight" in rulings:
        help = "Start the rounds, from where everybody stands."
        items.append(Item("".join(keys.spare("F")), "Start a fight", help=help, value="fight"))
    # Somebody who plays alone is not told of a next scene, but has the ruling only if there is one.
    follows = "scene" in rulings and (state.scene.next or not view.seat.storyteller)
    if follows and (state.scene.peace or state.result):
        name = PurePath(state.scene.next).stem or "the next scene"
        help = f"Move everybody on to {name}. The party comes as it stands."
        items.append(Item("".join(keys.spare("N")), "Next scene", help=help, value="scene"))
    return tuple(items)


def goal_line(view: View, keys: Keymap, width: int) -> Line:
    """Lay out the first goal, and as many more as fit. With no goals, there is no line."""
    state, line = view.known, list[Span]()
    button = [Span(keys["goals"], "key", "goals"), Span(" Scene ", "dim", "goals")]
    room = width - width_of(button) - 1
    for goal in goals_of(view):
        side = shorten(goal.side, 16)
        whose = side if line else "Goal" if goal.side == view.seat.side else f"Goal of {side}"
        role = role_in(view, goal.side) if goal.side in view.sides else "dim"
        lead = Span(f"{'   ' if line else ' '}{whose}: ", role, "goals")
        text = goal_text(state, goal)
        if not line:
            # The figures at the end are what changes, so the words give way.
            words = goal.text.removesuffix(".")
            figures = text.removeprefix(words)
            text = shorten(words, room - width_of([lead, Span(figures)])) + figures
        spans = [lead, Span(text, "dim" if line else "strong", "goals")]
        if width_of([*line, *spans]) <= room:
            line += spans
    return spread(line, button, width) if line else ()


def scene_page(view: View, terms: Sequence[Term], width: int) -> list[Line]:
    state, scene = view.known, view.known.scene
    goals = [
        (goal.side + ", secretly" * goal.secret, f"{goal_text(state, goal)}.")
        for goal in goals_of(view)
    ]
    about = "There is peace." if scene.peace else "" if goals else "The last side standing wins."
    if neutral := [side for side in scene.neutral if side in view.sides]:
        about += f" Neutral: {', '.join(neutral)}."
    lines = section(f"Scene {scene.number}: {state.title}", about, (), width)
    parts = {
        "Goals, of which the first to be met wins": goals,
        "Zones, which are marked on the map": zones_of(state),
        "Still to come, and unknown to the players": still_to_come(state),
        "Words so far": [(term.word, term.meaning) for term in terms],
    }
    for title, rows in parts.items():
        lines += section(title, "", rows, width) if rows else ()
    return lines + (section("Next scene", scene.next, (), width) if scene.next else [])
