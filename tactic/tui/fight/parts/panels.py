"""The text around the board: the round strip, the fighter panel, and the bars."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rich.cells import cell_len

from tactic.core.engine.ruleset import Panel, ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.seat.meanings import conditions_on
from tactic.seat.plain_words import plainly
from tactic.seat.prospects import Prospect
from tactic.tui.board.scene import Scene
from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.parts import menu
from tactic.tui.fight.parts.lookout import Danger
from tactic.tui.style.keys import Key
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets import odds
from tactic.tui.widgets.lines import (
    Line,
    Span,
    button_bar,
    heading,
    shorten,
    spread,
    width_of,
    wrap,
)

LAYOUT = """
#strip, #goal, #bar, #party { height: 1; }
#status { height: 2; }
#board { height: 1fr; }
"""
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_USUAL_PANEL, _DANGER_LINES = 8, 4
_AT_THE_END = (
    ("Esc", "Board or recap", "back"),
    ("q", "Leave", "leave"),
    ("u", "Undo", "undo"),
    ("h", "Keep it going", "go_on"),
    ("h", "Wounds to sheets", "writeback"),
)
_NO_TURNS = Span("   Nobody waits for a turn.", "dim")
_SEVERAL = (
    ("n", "Next fighter", "next_prompt"),
    ("x", "All the rest: default", "defaults"),
    ("X", "All the rest: as bots", "suggestions"),
)


def name_span(view: View, fighter: Fighter, width: int = 80, *, picked: bool = False) -> Span:
    role = "off" if fighter.out else role_in(view, fighter.side)
    return Span(shorten(fighter.name, width), role, f"look {fighter.at}", picked)


def round_strip(view: View, look: Look, width: int) -> Line:
    """Lay out this cycle's rounds, then who acts now and next, in as much detail as fits."""
    state, schedule = view.known, view.known.schedule
    if state.scene.peace:
        title = shorten(state.title, width - 34)
        return [Span(" Peace ", "key", picked=True), Span(f" {title}", "strong"), _NO_TURNS]
    names = [round.name for round in schedule.rounds]
    begun = schedule.turn >= 0 and state.result is None
    queue = [
        state.fighters[name]
        for number, round in enumerate(schedule.rounds[schedule.round :])
        for name in round.order[0 if number else max(schedule.turn, 0) :]
        if name in state.fighters and not state.fighters[name].out and state.result is None
    ]
    strip: list[Span] = []
    for brevity in range(3):
        strip = [
            Span(
                f" {state.ruleset.cycle_name} {schedule.cycle} " if schedule.cycle else " Ready ",
                "strong",
            )
        ]
        for number, name in enumerate(names):
            now = begun and number == schedule.round
            if not now and brevity:
                name = (
                    name.partition(" / ")[0] if brevity == 1 else name[0] + re.sub(r"\D", "", name)
                )
            role = "key" if now else "off" if begun and number < schedule.round else "dim"
            strip.append(Span(f" {name} ", role, picked=now))
        if width_of(strip) + 26 <= width:
            break
    strip.append(Span(look.glyphs(" │ ") if queue else "", "off"))
    for place, fighter in enumerate(queue):
        now = begun and place == 0 and bool(view.waiting)
        now = now and fighter.name in (*view.waiting, schedule.acting)
        spans = [
            Span(look.glyphs(" » " if place else ""), "dim"),
            name_span(view, fighter, 12, picked=now),
        ]
        if width_of([*strip, *spans]) > width:
            break
        strip += spans
    return strip


def _track(panel: Panel, look: Look, width: int) -> list[Span]:
    boxes = panel.track.boxes
    if len(boxes) > width:
        return [Span(f"{panel.track.left}/{len(boxes)}", "good")]
    marked = boxes.rstrip()
    return [
        Span(marked, "bad"),
        Span(look.glyphs("●") * panel.track.left, "good"),
    ]


def fighter_panel(view: View, name: str, look: Look, width: int, height: int) -> list[Line]:
    fighter, panel = view.known.fighters[name], view.panel(name)
    inner = width - 2
    side = Span(shorten(fighter.side, inner // 2), "dim")
    lines: list[Line] = [
        spread([name_span(view, fighter, inner - cell_len(side.text) - 1)], [side], inner),
        [Span(panel.subtitle)],
        [*_track(panel, look, inner - len(panel.track.note) - 1), Span(f" {panel.track.note}")],
    ]
    in_use = [pips for pips in panel.pips if not pips.idle]
    for pips in in_use:
        dots = "●" * pips.left + "○" * (pips.full - pips.left)
        shown = look.glyphs(dots) if len(dots) <= inner - 13 else ""
        lines.append(
            [Span(f"{pips.label:<10}", "dim"), Span(f"{pips.left:<3}"), Span(shown, "warn")]
        )
    if height < len(lines):
        # Too short for the pips: one line has all the figures.
        pools = "".join(f" {pips.label[0]}{pips.left}" for pips in in_use)
        left = f"{panel.track.left}{look.glyphs('♥')}"
        figures = [Span(left, "good"), Span(pools, "warn")]
        lines = [spread([name_span(view, fighter, inner - width_of(figures) - 1)], figures, inner)]
    elif plain := plainly(view.known.rules, fighter):
        lines[2:2] = [[Span(shorten(plain, inner), "dim")]] * (height > len(lines))
    meanings = conditions_on(view.known, fighter)
    tags = list(meanings)
    tags += ["neutral"] if fighter.side in view.known.scene.neutral else []
    tags += (["bot"] if fighter.bot else []) + (["real dice"] if fighter.real_dice else [])
    lines += _tag_lines(tags, meanings, inner)
    for line in panel.lines:
        texts, room = wrap(line, inner), height - len(lines)
        if 0 < room < len(texts):
            texts = [*texts[: room - 1], shorten(" ".join(texts[room - 1 :]), inner)]
        lines += ([Span(text, "dim")] for text in texts)
    lines = [[Span(" "), *line] for line in lines[:height]]
    return lines + [()] * (height - len(lines))


def _tag_lines(tags: Sequence[str], meanings: Mapping[str, str], width: int) -> list[Line]:
    """Lay out a fighter's conditions. The mouse on one shows its meaning."""
    lines: list[list[Span]] = []
    for place, tag in enumerate(tags):
        text = shorten(tag.lower() if place else tag.capitalize(), width)
        action = f"meaning {meanings[tag]}" if tag in meanings else ""
        span = Span(text + ", " * (place < len(tags) - 1), "warn", action)
        if not lines or width_of([*lines[-1], span]) > width + 1:
            lines.append([])
        lines[-1].append(span)
    return list(lines)


def roster(scene: Scene, look: Look, width: int) -> list[Line]:
    view, lines = scene.view, []
    for fighter in view.known.fighters.values():
        track = _track(view.panel(fighter.name), look, 10)
        track = [Span(shorten(fighter.out, 13), "off")] if fighter.out else track
        name = name_span(view, fighter, width - width_of(track) - 7)
        code = Span(f" {scene.codes[fighter.name]} ", "dim", name.action)
        lines.append(spread([code, name], track, width - 1))
    return list(lines)


def short_roster(scene: Scene, width: int) -> list[Line]:
    """Lay out the fighters' tokens and the health that they have left, several to a line."""
    view = scene.view
    cells = [
        replace(name_span(view, f), text=f" {scene.codes[f.name]} {'x' if f.out else left:<2}")
        for f in view.known.fighters.values()
        for left in (view.panel(f.name).track.left,)
    ]
    across = max(width // 6, 1)
    return [cells[start : start + across] for start in range(0, len(cells), across)]


def buttons(*rows: tuple[str, str, str]) -> list[Line]:
    """Lay out one button to a line.

    Each row is a key, a label and the action that both stand for.
    """
    return [
        [Span(f" {key} ", "key", action), Span(label, "text", action)]
        for key, label, action in rows
    ]


def side_panel(
    chooser: Chooser,
    cursor: int,
    row: int,
    forecast: Prospect | None,
    look: Look,
    size: tuple[int, int],
    danger: Danger | None = None,
) -> list[Line]:
    """Lay out the side panel: one fighter, the menu, and then everybody if they fit.

    The fighter is the one under the cursor, or else the active one.
    """
    view, scene, (width, height) = chooser.view, chooser.scene, size
    keyed = chooser.keys.buttons
    below: list[Line] = []
    if chooser.prompt and chooser.prompt.topic and not chooser.nested:
        below += buttons(*keyed([("O", "Always answer so", "always")]))
    if chooser.is_dialog and chooser.nested:
        below += buttons(("Esc", "Back", "back"))
    several = len(view.prompts) > 1 and chooser.prompt and not chooser.nested
    if several and view.known.scene.peace:
        below += buttons(*keyed(_SEVERAL[:1]))
    elif several:
        below += [
            heading(f"{len(view.prompts)} are asked", look, width),
            *buttons(*keyed(_SEVERAL)),
        ]
    room = height
    if any(item.figures for item in chooser.items):
        # A table of figures is for comparing, so all else gives way to it.
        snug = height - 1 - menu.least_height(chooser.items)
        room = max(height - 1 - len(chooser.items) - len(below), min(snug, _USUAL_PANEL), 1)
    elif chooser.is_dialog:
        room = max(height - menu.dialog_height(chooser.items) - len(below), 1)
    elif (chooser.verb or chooser.more) and chooser.listing:
        # A long list, such as an elder's powers, leaves the fighter one line for their pools.
        room = max(height - 1 - len(chooser.items) - len(below), 1)
    lines = [] if chooser.tall else _subject(scene, cursor, look, size, room)
    to_sheet = [Span(chooser.keys["sheet"], "key", "sheet"), Span(" Sheet", "dim", "sheet")]
    if len(lines) > 2 and width_of([*lines[1], *to_sheet]) < width - 1:
        lines[1] = spread(lines[1], to_sheet, width - 1)
    if forecast and len(lines) > 3:
        chart = odds.chart(forecast, look, width) if len(lines) > _USUAL_PANEL else []
        sums = buttons((chooser.keys["log"], "Show the sums", "log"))
        lines[-len(chart) - 1 :] = [*chart, *sums]
    subject = len(lines)
    if chooser.is_dialog:
        lines += [menu.DIALOG] * min(menu.dialog_height(chooser.items), height - len(lines))
    elif chooser.title:
        lines.append(menu.title(chooser, look, width))
        lines += menu.menu(
            chooser, row, look, width, max(height - len(lines) - chooser.at_peace * len(below), 3)
        )
    elif view.known.result:
        seat = view.seat
        offered = 5 - seat.remote if seat.storyteller else 3 if seat.side else 2
        onward = ((item.key, item.label, f"item {n}") for n, item in enumerate(chooser.items))
        lines += [heading("The end", look, width), *buttons(*onward, *keyed(_AT_THE_END[:offered]))]
        if view.seat.storyteller and any(r.afterwards for r in ruleset_of(view.known).rulings):
            lines += buttons(*keyed([("h", "Between bouts", "tools")]))
    lines += below
    if danger:
        lines = _with_danger(lines, subject, danger, scene, size)
    return _with_roster(lines, scene, look, size)


def _with_danger(
    lines: list[Line], subject: int, danger: Danger, scene: Scene, size: tuple[int, int]
) -> list[Line]:
    """Add the threats to a cell under the menu, or else at the foot of the first `subject` lines.

    There they take the blank ones, and cover others only once the cursor has left the fighter.
    """
    width, spare = size[0], size[1] - len(lines)
    name, wanted = scene.view.known.board.grid.name(danger.cell), len(danger.threats) + 1
    if spare > _DANGER_LINES:
        room = min(spare - 1, _DANGER_LINES + 2)
        return [*lines, (), *odds.threat_list(name, danger.threats, width, room)]
    blank = next((n for n, line in enumerate(reversed(lines[:subject])) if line), 0)
    room = blank if danger.cell in scene.tokens else max(blank, min(subject - 3, _DANGER_LINES))
    if room < min(wanted, 2):
        return lines
    listed = odds.threat_list(name, danger.threats, width, room)
    return [*lines[: subject - len(listed)], *listed, *lines[subject:]]


def watching_panel(scene: Scene, cursor: int, look: Look, size: tuple[int, int]) -> list[Line]:
    return _with_roster(_subject(scene, cursor, look, size, size[1]), scene, look, size)


def _subject(scene: Scene, cursor: int, look: Look, size: tuple[int, int], room: int) -> list[Line]:
    name = scene.tokens[cursor].name if cursor in scene.tokens else scene.active
    tall = 13 if size[1] > 28 else max(min(_USUAL_PANEL, size[1] - 6), 0)
    return fighter_panel(scene.view, name, look, size[0], min(tall, room)) if name else []


def _with_roster(lines: list[Line], scene: Scene, look: Look, size: tuple[int, int]) -> list[Line]:
    width, spare = size[0], size[1] - len(lines) - 1
    whole = len(scene.view.known.fighters) <= spare
    everybody = (
        roster(scene, look, width) if whole else short_roster(scene, width) if spare > 0 else []
    )
    if not 0 < len(everybody) <= spare:
        return lines
    return [*lines, *[()] * (spare - len(everybody)), heading("Fighters", look, width), *everybody]


def bottom_bar(keys: Sequence[Key], width: int) -> Line:
    """Build the bar of buttons. Those that do not fit are left out, the most obvious first."""
    buttons = [(key.shown, key.button, key.action) for key in keys if key.button]
    for spare in ("sheet", "redo", "back", "zoom"):
        if width_of(button_bar(buttons)) > width + 2:
            buttons = [button for button in buttons if button[2] != spare]
    return button_bar(buttons, 2 + (width_of(button_bar(buttons, 3)) < width - 4))
