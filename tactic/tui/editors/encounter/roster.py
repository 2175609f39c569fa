"""The encounter editor's panel: the setting, the fighters by side, and what can be done to one."""

from tactic.core.words import count
from tactic.editing.cast import Cast, Member
from tactic.tui.editors.map_canvas import button
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import side_role
from tactic.tui.widgets.lines import Line, Span, heading, shorten, spread


def setting(cast: Cast, has_map: bool, house_rules: int, look: Look, width: int) -> list[Line]:
    state = cast.state
    map = (state.board.map.name or "its own") if has_map else "none yet"
    half = width // 2
    return [
        button("m", f"Map: {map}", "m", width),
        button("r", f"Ruleset: {state.ruleset.name}", "r", width),
        button("o", count(house_rules, "house rule") if house_rules else "House rules", "o", width),
        button("w", _scene(cast), "w", width),
        [*button("d", "Draw on map", "d", half), *button("n", "Name, seats", "n", half)],
        heading(count(len(cast.members), "fighter"), look, width),
    ]


def _scene(cast: Cast) -> str:
    sorts = [plan.sort for plan in cast.prepared.plans]
    counted = [count(sorts.count(sort), sort) for sort in ("goal", "event") if sort in sorts]
    return f"Scene: {', '.join(counted) or 'goals, events'}"


def fighters(cast: Cast, chosen: Member | None, width: int, room: int) -> list[Line]:
    """Lay out the fighters by side, or the part of that list that has the chosen one."""
    lines: list[Line] = []
    place, drawn = 0, cast.state.sides
    for side in cast.sides:
        role = side_role(drawn, side) if side in drawn else "dim"
        label = (side or "no side") + " (neutral)" * (side in cast.prepared.state.scene.neutral)
        lines.append([Span(f" {shorten(label, width - 2)}", role)])
        for number, member in enumerate(cast.members):
            if member.side == side:
                place = len(lines) if member == chosen else place
                lines.append(_line(cast, number, member == chosen, width))
    if len(lines) <= room:
        return lines + [()] * (room - len(lines))
    first = max(min(place - room // 2, len(lines) - room + 1), 0)
    more = [Span(" Tab ", "key", "tab"), Span("The next; or the wheel", "dim", "tab")]
    return [*lines[first : first + room - 1], more]


def _line(cast: Cast, number: int, picked: bool, width: int) -> Line:
    member, action = cast.members[number], f"member {number}"
    at = "" if member.cell is None else cast.state.board.grid.name(member.cell)
    facts = f"{'hidden ' if member.hidden else ''}{'! ' if member.problem else ''}{at} "
    facts = f"cycle {member.arrives} {facts}" if member.arrives else facts
    name = f" {'>' if picked else ' '} {shorten(member.name, width - len(facts) - 4)}"
    left = Span(name, "bad" if member.problem else "strong" if picked else "text", action, picked)
    return spread([left], [Span(facts, "bad" if member.problem else "dim", action, picked)], width)


def actions(chosen: Member | None, look: Look, width: int) -> list[Line]:
    add = button("a", "Add a fighter", "a", width)
    if chosen is None:
        return [add]
    third, hide = width // 3, "Show" if chosen.hidden else "Hide"
    labels = {"e": "Sheet", "t": "Side", "h": hide, "c": "Copy", "x": "Remove", "v": "Arrives"}
    spans = [span for key, label in labels.items() for span in button(key, label, key, third)]
    return [add, heading(chosen.name, look, width), spans[:6], spans[6:]]
