"""The lines of a prompt's menu: which actions it shows at first, and the key of each."""

from functools import cached_property

from tactic.core.engine.options import Option, Series
from tactic.core.record import record
from tactic.seat.menu import POWER_VERBS, PromptMenu, VerbGroup
from tactic.seat.plain_words import plain_form
from tactic.tui.style.keys import Keymap

MENU_KEYS = "1234567890ABCDEFGHIJKLNPQRSVWYZ"
USE, CAST = POWER_VERBS
MORE = "more"


@record
class Item:
    """A line of the menu: one option, all those of one verb, or a `series` of commands."""

    key: str
    label: str
    note: str = ""
    why_not: str = ""
    options: tuple[Option, ...] = ()
    help: str = ""
    value: str = ""
    series: Series | None = None
    # In a dialog, the heading that it is under.
    group: str = ""

    @property
    def figures(self) -> tuple[tuple[str, str], ...]:
        return self.options[0].figures if self.options else ()


class MenuItems:
    """The `value` of an item that stands for a whole verb is that verb."""

    def __init__(self, menu: PromptMenu, keys: Keymap) -> None:
        self.menu, self.prompt, self.keys = menu, menu.prompt, keys

    def of_verb(self, verb: str) -> list[Item]:
        options = self.menu.powers if verb == USE else self.prompt.options_of(verb)
        return self._numbered(list(options))

    def top(self) -> list[Item]:
        shown = [item for item in self._usual if item not in self._crowded_out]
        if not (more := self.more()):
            return shown
        names = f"{', '.join(item.label for item in more)}."
        key = self.keys.key(MORE, "".join(self.keys.spare(">")))
        return [*shown, Item(key, "More", help=names, value=MORE)]

    def more(self) -> list[Item]:
        return [*self._crowded_out, *self._rare()]

    @cached_property
    def _usual(self) -> list[Item]:
        usual = [item for item in self.actions if item.value not in (CAST, *self.menu.rare_verbs)]
        if self.menu.view.known.scene.peace:
            # There is no turn to end, and with so few rules in play a refusal is only noise.
            usual = [item for item in usual if item.value != "end" and not item.why_not]
        return usual

    @cached_property
    def _crowded_out(self) -> list[Item]:
        """List the usual actions that a turn's short menu has no room for."""
        if self.prompt.kind != "turn" or self.menu.view.known.scene.peace:
            return []
        shown = self.menu.foremost([item.value for item in self._usual if item.value])
        return [item for item in self._usual if item.value and item.value not in shown]

    def _rare(self) -> list[Item]:
        """List the rare actions. Those with no key are numbered here only, so no slip picks one."""
        keyed = {item.value: item for item in self.actions}
        taken = [item.key for item in keyed.values()]
        spare = (key for key in self.keys.spare(MENU_KEYS) if key not in taken)
        return [
            keyed.get(group.action.verb) or self._item_for(group, next(spare, ""))
            for group in self.menu.groups
            if group.action.verb in self.menu.rare_verbs
        ]

    @cached_property
    def actions(self) -> list[Item]:
        """List the items whose keys work at the top of the menu, whether or not it shows them."""
        verbs = self.menu.actions
        options = [o for o in self.prompt.options if o.verb not in self.menu.rare_verbs]
        items = self._numbered([o for o in options if not verbs[o.verb].key and o.takes != "text"])
        groups = {group.action.verb: group for group in self.menu.groups if group.action.key}
        if powers := self.menu.powers:
            groups[USE] = VerbGroup(verbs[USE], powers)
        order = [USE if verb == CAST else verb for verb in groups]
        for verb in dict.fromkeys((*order, *groups)):
            key = self.keys.key(verb, groups[verb].action.key)
            taken = [item.key for item in items]
            # Effects can give one fighter two actions that never met before, such as two healings.
            if key in taken or self.keys.took(key, groups.keys() - {verb}):
                key = next((each for each in self.keys.spare("123456789") if each not in taken), "")
            items.append(self._item_for(groups[verb], key))
        if self.prompt.kind == "turn":
            # What the moment happens to offer, such as feeding, goes below what is always there.
            items.sort(key=lambda item: not item.value)
            return [*self._whole_ways([item.key for item in items]), *items]
        return items

    def _whole_ways(self, taken: list[str]) -> list[Item]:
        keys = (key for key in "123456789" if key not in taken)
        return [
            Item(next(keys, ""), way.label, way.note, help=f"{way.label} ({way.note}).", series=way)
            for way in self.prompt.series()
        ]

    def _item_for(self, group: VerbGroup, key: str) -> Item:
        action, best, several = group.action, group.first, len(group.options) > 1
        note = best.choice if several and best.takes else best.note
        note = note.partition(":")[0] if several else note
        note = "" if several and not action.key else note
        # Beside a submenu of settings, the first one's note would pass for the one in force.
        if several and best.free and not best.takes and self.prompt.kind != "turn":
            note = ""
        why_not = best.why_not
        if several and action.verb == USE:
            # The list opens even if no power can be used, since each has a reason of its own.
            note, why_not = f"{len(group.enabled)} of {len(group.options)}", ""
        return Item(key, action.title, note, why_not, group.options, action.help, action.verb)

    def _label(self, option: Option) -> str:
        shifts = option.free and option.verb in ("shift", "begin")
        plain = shifts and plain_form(
            self.menu.view.known.rules, option.choice.partition(" by ")[0]
        )
        return f"{option.label} ({plain})" if plain else option.label

    def _numbered(self, options: list[Option]) -> list[Item]:
        """Make a menu item with a key for each option. Counts are their own keys where possible."""
        choices = [option.choice for option in options]
        counted = len(set(choices)) == len(choices) and all(c.isdecimal() for c in choices)
        keys = "".join(self.keys.spare("0123456789" + MENU_KEYS[10:] if counted else MENU_KEYS))
        if choices == [str(number + 1) for number in range(len(choices))]:
            keys = keys.removeprefix("0")
        # Options' own keys give way to the user's.
        verbs = [option.verb for option in self.prompt.options]
        own = any(o.key for o in options) and not any(self.keys.took(o.key, verbs) for o in options)
        return [
            Item(
                o.key if own else keys[row : row + 1],
                self._label(o),
                o.note,
                o.why_not,
                (o,),
                self.menu.actions[o.verb].help,
            )
            for row, o in enumerate(options)
        ]
