"""The encounter editor's ways into the lab: simulating the fight, and balancing it."""

from functools import partial
from pathlib import Path

from tactic.core.errors import BadInput
from tactic.editing.encounter.cast import Member
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.files.rewriting import with_keys
from tactic.lab.asking import Asked
from tactic.lab.danger import party_of
from tactic.lab.sandbox import Sandbox
from tactic.lab.varying.fighter_keys import COUNT
from tactic.lab.varying.headcount import stem_of
from tactic.lab.varying.levers import Lever, groups_of, levers_of
from tactic.lab.varying.variants import Source, Variant
from tactic.storage.encounters.encounters import read_encounter
from tactic.tui.editors.editor import EditorScreen
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.lab.study import StudyScreen
from tactic.tui.widgets.lines import Span

Editor = EditorScreen[EncounterDocument]
_ADVICE = "Esc goes back to the editor. w watches a fight, and 1 to 4 ask questions."


def simulate(editor: Editor, trial: Path) -> None:
    editor.app.push_screen(StudyScreen(editor.look, Sandbox(Source(trial)), _ADVICE))


def offer_balance(editor: Editor, trial: Path) -> None:
    """Offer to find the number, or the health, of some of the players' enemies that is even."""

    def search(lever: Lever) -> None:
        asked, use = Asked(balance=lever.values, adapt=True), partial(_use, editor, lever)
        editor.app.push_screen(
            StudyScreen(editor.look, Sandbox(Source(trial)), _ADVICE, asked, use)
        )

    party = party_of(encounter := read_encounter(trial))
    rows = [
        Row(lever.label, partial(search, lever), str(lever.now), lever.about)
        for lever in levers_of(encounter.state, but=party)
        # Namesakes who are written apart cannot be changed as one.
        if len({member.place for member in _members(editor, lever)}) == 1
    ]
    if not rows:
        raise BadInput("The players have no enemies here that can be changed as one.")
    advice = f"Bots find what gives {' and '.join(party)} an even fight. Nothing changes yet."
    editor.menus.append(Menu("Balance it by", lambda: rows, advice, width=36))


def _members(editor: Editor, lever: Lever) -> list[Member]:
    return [each for each in editor.document.cast.members if stem_of(each.name) == lever.name]


def _use(editor: Editor, lever: Lever, variant: Variant) -> None:
    """Write the value that a search has found into the encounter, as one thing to undo."""
    document, first = editor.document, _members(editor, lever)[0]
    (value,) = variant.settings.values()
    change = {lever.trait: value}
    if lever.trait == COUNT:
        grid, group = variant.state.board.grid, groups_of(variant.state)[lever.name]
        cells = [grid.name(each.at) for each in group]
        change = {"at": cells[0] if first.number is None and value == 1 else cells}
        # One Guard 3 who becomes several is Guard 1, Guard 2 and so on.
        change |= {"name": lever.name} if value > 1 and first.number is None else {}
    document.rewrite(with_keys(document.now, first.place, change))
    editor.message = Span(f"{lever.name}: the {lever.trait} is now {value}. u undoes it.", "good")
