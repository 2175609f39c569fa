"""The settings screen. Each change is in force at once, and is saved if the app remembers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Protocol, get_args

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import RadioSet, Static

from tactic.core.words import spoken
from tactic.storage.preferences import Colours, Settings, ThemeName, Zoom
from tactic.table.commands.verbs import keyed_actions
from tactic.tui.settings.key_screen import OFFERED, KeyScreen
from tactic.tui.settings.rebinding import objection, usual_keys
from tactic.tui.style.keys import ACTION_OF, GENERAL, KEYS, SHARED_KEYS, bindable, shown
from tactic.tui.style.look import Look
from tactic.tui.widgets.choices import Choices
from tactic.tui.widgets.lines import Line, Span, heading, paragraphs, shorten
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.picker import Picker
from tactic.tui.widgets.spans import Words

_LABEL = 20


class Owner(Protocol):
    """The app."""

    settings: Settings
    look: Look
    notice: str

    @property
    def settings_file(self) -> object: ...

    def change_settings(self, settings: Settings) -> str: ...


@dataclass(frozen=True)
class _Row:
    """A setting with its `choices`, or else a key with its `usual` one."""

    group: str
    name: str
    label: str
    about: str
    choices: tuple[Any, ...] = ()
    usual: str = ""


_CHOICES = (
    ("theme", "Theme", "Light suits a projector.", get_args(ThemeName)),
    ("colours", "Colours", "Under 256, cells are drawn as outlines.", get_args(Colours)),
    ("ascii", "Plain ASCII", "For a font that lacks the map's symbols.", (False, True)),
    ("zoom", "Zoom", "How a fight's map starts. Auto is the closest that fits.", get_args(Zoom)),
    ("animation", "Animation", "Tokens walk and leap, and dice land.", (False, True)),
    ("explain", "Explanations", "A player is told the goal, and each term once.", (False, True)),
)
_RESET = _Row("Keys", "", "Put all keys back", "Every key goes back to what it was at first.")


def _key_rows(ruleset: str) -> list[_Row]:
    rows = [_RESET]
    helps = {key.action: key.help for key in (*KEYS, *SHARED_KEYS)}
    # Those that keep their usual key as well come last.
    for name, usual in sorted(GENERAL.items(), key=lambda pair: not bindable(pair[1])):
        label = spoken(name).capitalize()
        rows.append(_Row("Keys", name, label, helps[ACTION_OF[usual]], usual=usual))
    games = [actions for game, actions in keyed_actions().items() if ruleset in ("", game)]
    verbs = {action.verb: action for actions in reversed(games) for action in actions}
    group = f"Actions in {ruleset or 'every ruleset'}"
    return rows + [
        _Row(group, verb, verb.capitalize(), action.help, usual=action.key)
        for verb, action in sorted(verbs.items())
    ]


def _worded(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class SettingsScreen(Page[None]):
    """Its `rows` are the settings, each with a picker, and then the lines of the list of keys."""

    AUTO_FOCUS = "Picker"
    DEFAULT_CSS = f"""
    SettingsScreen {{
        .setting {{ height: 1; padding-left: 3; }}
        .setting > Static {{ width: {_LABEL}; }}
        Choices, #heading {{ max-width: 100; }}
        Choices {{ margin-top: 1; }}
        #about {{ height: 3; background: $paper-panel; }}
    }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("pageup", "turn(-1)", priority=True),
        Binding("pagedown", "turn(1)", priority=True),
        Binding("home", "move(-999)", priority=True),
        Binding("end", "move(999)", priority=True),
        Binding("space", "rebind"),
        Binding("delete,backspace", "put_back"),
        Binding("escape,q", "close"),
    ]

    def __init__(self, owner: Owner, ruleset: str = "") -> None:
        super().__init__(owner.look)
        self.owner, self.message = owner, Span(owner.notice, "warn")
        settings = [_Row("The screen", *row) for row in _CHOICES]
        self.rows = [*settings, *_key_rows(ruleset)]
        self.pickers = [
            Picker(map(_worded, row.choices), row.choices.index(getattr(owner.settings, row.name)))
            for row in settings
        ]
        self.keys, self.about = Choices(owner.look, self._line), Words(id="about")
        self.heading, self._at = Words(id="heading"), 0
        kept = "Saved as you go." if owner.settings_file else "They last until you leave."
        self.show_title("Settings", kept)
        self.offer([("Enter", "Change"), ("Del", "Put back"), ("PgDn", "More"), ("Esc", "Done")])

    def body(self) -> Iterator[Widget]:
        yield self.heading
        for row, picker in zip(self.rows, self.pickers, strict=False):
            yield Horizontal(Static(row.label), picker, classes="setting")
        yield from (self.keys, self.about)

    def on_mount(self) -> None:
        self.keys.show(self.rows[len(self.pickers) :], lambda row: row.group)
        self.keys.highlighted = None
        self.restyle(self.look)

    def restyle(self, look: Look) -> None:
        super().restyle(look)
        self.heading.show(lambda width: [(), heading(self.rows[0].group, look, width)])
        self._explain()

    def _line(self, row: _Row, width: int, picked: bool) -> Line:
        key = self.look.keys.key(row.name, row.usual)
        usually = "usually" if bindable(row.usual) else "as well as"
        note = f"{usually} {shown(row.usual)}" if key != row.usual else ""
        return [
            Span(f"{row.label:<{_LABEL}}", "strong" if picked else "text"),
            Span(f" {shown(key):<12}", "key"),
            Span(shorten(note, width), "dim"),
        ]

    def _explain(self) -> None:
        row = self.rows[self._at]
        about = row.about.format_map(self.look.keys) if row.name in GENERAL else row.about
        said = self.message if self.message.text else Span(about)
        self.about.show(partial(paragraphs, [said]))

    def _go_to(self, row: int) -> None:
        row, listed = max(min(row, len(self.rows) - 1), 0), len(self.pickers)
        if row != self._at:
            self._at, self.message = row, Span("")
        if row < listed:
            self.keys.highlighted = None
        else:
            self.keys.row = row - listed
        self.set_focus(self.pickers[row] if row < listed else self.keys)
        self._explain()

    def action_move(self, by: int) -> None:
        self._go_to(self._at + by)

    def action_turn(self, by: int) -> None:
        self.action_move(by * self.keys.size.height)

    def on_descendant_focus(self) -> None:
        if self.focused in self.pickers:
            self._go_to(self.pickers.index(self.focused))

    def on_radio_set_changed(self, message: RadioSet.Changed) -> None:
        row = next(
            row for row, p in zip(self.rows, self.pickers, strict=False) if p is message.control
        )
        self._change(**{row.name: row.choices[message.index]})

    def on_option_list_option_selected(self) -> None:
        self._go_to(len(self.pickers) + self.keys.row)
        self.action_rebind()

    def _change(self, **values: Any) -> None:
        trouble = self.owner.change_settings(replace(self.owner.settings, **values))
        self._say(f"Not saved, so it lasts until you quit. {trouble}" if trouble else "", "warn")

    def _say(self, text: str, role: str) -> None:
        self.message = Span(text, role)
        self._explain()

    def _bind(self, row: _Row, key: str | None) -> str:
        """Give an action a key, or return why it cannot have it. None means its usual key."""
        keys = {name: each for name, each in self.owner.settings.keys if name != row.name}
        if key is not None and {key} != usual_keys(row.name):
            keys[row.name] = key
        if not (why_not := objection(keys, row.name)):
            self._change(keys=tuple(keys.items()))
        return why_not

    def action_rebind(self) -> None:
        row, keys = self.rows[self._at], dict(self.owner.settings.keys)
        if row is _RESET:
            self._change(keys=())
            if not self.message.text:
                self._say("Done.", "good")
        elif self.is_current:
            free = [key for key in OFFERED if not objection(keys | {row.name: key}, row.name)]
            self.app.push_screen(KeyScreen(self.look, row.label, free, partial(self._bind, row)))

    def action_put_back(self) -> None:
        row = self.rows[self._at]
        if row.choices:
            self.pickers[self._at].choose(row.choices.index(getattr(Settings(), row.name)))
        elif row.name and (why_not := self._bind(row, None)):
            self._say(why_not, "bad")
