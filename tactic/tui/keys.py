"""The keys that work in every fight. Each action of a ruleset brings its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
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
        "zoom", ("z", "+", "=", "-"), "z", "The next of three zooms; + and - go in and out.", "Zoom"
    ),
    Key("again", (".",), ".", "Repeat this fighter's last attack, or else their side's."),
    Key("always", ("O",), "O", "Make the highlighted answer this fighter's standing order."),
    Key(
        "tools", ("h",), "h", "The ruler, threats, orders, and the Storyteller's rulings.", "Tools"
    ),
    Key("ruler", ("M",), "M", "Measure from the cursor."),
    Key("threats", ("T",), "T", "Show the cells that enemies threaten: ! by blows, : by shots."),
    Key("waive", ("!",), "!", "Storyteller: waive the rules for the next action."),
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
