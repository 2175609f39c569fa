"""The keys that work in every fight, and a user's changes. Each action of a ruleset has its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rich.cells import cell_len

from tactic.core.engine.view import Seat
from tactic.core.record import record


@record
class Key:
    """`action` names a `do_` method. With a `button`, it is in the bottom bar."""

    action: str
    keys: tuple[str, ...]
    shown: str
    help: str
    button: str = ""


KEYS = (
    Key(
        "arrow", ("left", "right", "up", "down"), "Arrows", "Move the cursor, or go through a list."
    ),
    Key("confirm", ("enter", " "), "Enter", "Do what the line above the bar says. Hurries a bot."),
    Key("next_stop", ("tab", "shift+tab"), "Tab", "Jump to the next target or fighter."),
    Key("home", ("home", ","), "Home or ,", "Jump to whoever is acting."),
    Key(
        "pan",
        ("shift+left", "shift+right", "shift+up", "shift+down", "pageup", "pagedown"),
        "Shift+arrows",
        "Scroll the map. The wheel and dragging do too.",
    ),
    Key("next_prompt", ("n",), "n", "When several of your fighters are asked, go to the next."),
    Key("defaults", ("x",), "x", "When several are asked, the rest buy nothing, or block."),
    Key("suggestions", ("X",), "X", "When several are asked, the rest do as a bot would."),
    Key("back", ("escape",), "Esc", "Back out of anything. So does a right click.", "Back"),
    Key("undo", ("u", "ctrl+z"), "u", "Undo your last command. The dice stay the same.", "Undo"),
    Key("redo", ("U", "ctrl+y"), "U", "Redo it.", "Redo"),
    Key(
        "zoom",
        ("z", "+", "=", "-"),
        "z",
        "The next of three zooms; {zoom_in} and {zoom_out} go in and out.",
        "Zoom",
    ),
    Key("more", (">",), ">", "List the rarer actions, such as aiming or delaying."),
    Key("again", (".",), ".", "Repeat this fighter's last attack, or else their side's."),
    Key("always", ("O",), "O", "Make the highlighted answer this fighter's standing order."),
    Key("plan", (";",), ";", "Storyteller: see what your fighters would do, and go ahead.", "Plan"),
    Key(
        "tools", ("h",), "h", "The ruler, threats, orders, and the Storyteller's rulings.", "Tools"
    ),
    Key("ruler", ("M",), "M", "Measure from the cursor."),
    Key("threats", ("T",), "T", "Show the cells that enemies threaten: ! by blows, : by shots."),
    Key("waive", ("!",), "!", "Storyteller: waive the rules for the next action."),
    Key("settings", ("#",), "#", "Settings: the theme, zoom, animation and keys."),
    Key("sheet", ("$",), "$", "The whole sheet of the fighter under the cursor.", "Sheet"),
    Key("goals", ("&",), "&", "The scene's goals and zones; for the Storyteller, what is to come."),
    Key("log", ("v",), "v", "View the whole log, with the dice of every roll.", "Log"),
    Key("type", (":", "/"), ":", "Type a command. Tab completes it.", "Type"),
    Key("help", ("?", "f1"), "?", "This help.", "Help"),
    Key("leave", ("q",), "q", "Leave the fight. It is saved. Ctrl+C quits at once.", "Leave"),
)
SHARED_KEYS = (
    Key("chat", ('"', "'"), '"', "Talk to everybody at the table.", "Chat"),
    Key("ping", ("*",), "*", "Point at the cell under the cursor, on everybody's map."),
    Key("table", ("@",), "@", "Whispers, who is here, and the Storyteller's invitations.", "Table"),
)
ACTION_OF = {key: entry.action for entry in (*KEYS, *SHARED_KEYS) for key in entry.keys}

_WAYS = ("left", "right", "up", "down")
# The usual key of each name in the settings file. Any other name there is a ruleset's verb.
GENERAL = {
    **{way: way for way in _WAYS},
    **{f"scroll_{way}": f"shift+{way}" for way in _WAYS},
    "confirm": "enter",
    "back": "escape",
    "next_target": "tab",
    "previous_target": "shift+tab",
    "home": ",",
    "next_fighter": "n",
    "zoom_in": "+",
    "zoom_out": "-",
    **{
        key.action: key.shown
        for key in (*KEYS, *SHARED_KEYS)
        if len(key.shown) == 1 and key.action != "next_prompt"
    },
}
# Ctrl with the other letters quits, or is what a terminal sends for Tab, Enter or Backspace.
_CHORDS = re.compile(r"f([1-9]|1[0-2])|ctrl\+[abd-gkln-pr-z]")
_SHOWN = {" ": "Space", "escape": "Esc"}


def keys_for(seat: Seat, keys: Iterable[Key]) -> list[Key]:
    """List the keys to offer a seat. A spectator gives no commands, so has none to take back."""
    withheld = ("undo", "redo") * seat.spectator + ("plan",) * (not seat.storyteller)
    return [key for key in keys if key.action not in withheld]


def bindable(key: str) -> bool:
    """Say whether the user may give this key to an action.

    Digits are kept for picking from lists. Arrows, Enter, Esc and Tab stay, so nobody is locked
    out.
    """
    if len(key) == 1:
        return key.isprintable() and cell_len(key) == 1 and not key.isdecimal()
    return bool(_CHORDS.fullmatch(key))


def shown(key: str) -> str:
    if key.startswith("ctrl+") and len(key) == 6:
        return f"^{key[-1].upper()}"
    return _SHOWN.get(key) or (key.title() if len(key) > 1 else key)


@dataclass(frozen=True)
class Keymap:
    """`changes` pairs a name with its new key. Indexing gives a general key as it is shown."""

    changes: tuple[tuple[str, str], ...] = ()

    @cached_property
    def _changed(self) -> dict[str, str]:
        return dict(self.changes)

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """Map each key that can be pressed to the usual key that it stands for.

        A second key, such as / for :, gives way to any other use of it.
        """
        moved = {name: GENERAL[name] for name in self._changed if name in GENERAL}
        lost = {*filter(bindable, moved.values()), *self._changed.values()}
        kept = {key: key for key in ACTION_OF if key not in lost}
        return kept | {self._changed[name]: usual for name, usual in moved.items()}

    def __getitem__(self, name: str) -> str:
        return shown(self.key(name, GENERAL[name]))

    def key(self, name: str, usual: str) -> str:
        return self._changed.get(name, usual)

    def meaning(self, pressed: str) -> str:
        """Return the key of ACTION_OF that a pressed key stands for, or "" if there is none."""
        return self._meanings.get(pressed, "")

    def instead_of(self, usual: str) -> str:
        """Return the key that now does what `usual` usually does."""
        return next((key for name, key in self.changes if GENERAL.get(name) == usual), usual)

    def spare(self, keys: Iterable[str]) -> list[str]:
        """Return those keys that the user has given to nothing, for the lines of a list."""
        return [key for key in keys if key not in self._changed.values()]

    def took(self, key: str, verbs: Iterable[str]) -> bool:
        """Say whether the user gave a key to a general action, or to one of these verbs."""
        return any(self._changed.get(name) == key for name in (*GENERAL, *verbs))

    def buttons(self, rows: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
        """Return the buttons with the usual key that starts each replaced by the one in force."""
        return [(shown(self.instead_of(key)), label, action) for key, label, action in rows]

    def in_force(self, entries: Iterable[Key]) -> list[Key]:
        """Return the entries with the keys now in force, for the bar and the help page."""
        return [
            replace(entry, shown=self._label(entry), help=entry.help.format_map(self))
            for entry in entries
        ]

    def _label(self, entry: Key) -> str:
        words = [shown(self.instead_of(w)) if len(w) == 1 else w for w in entry.shown.split()]
        added = [shown(new) for key in entry.keys if (new := self.instead_of(key)) != key]
        fixed = not any(bindable(key) for key in entry.keys if key in GENERAL.values())
        return " ".join([*words, "or", *added] if added and fixed else words)
