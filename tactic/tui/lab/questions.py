"""The four questions of the lab's screen. Each opens a short menu of ways to ask it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from tactic.bots.players import BOTS
from tactic.core.errors import BadInput
from tactic.lab.asking import Asked
from tactic.lab.playing.offers import option_name
from tactic.lab.sandbox import Sandbox
from tactic.lab.study import Study
from tactic.lab.varying.crossing import read_vary
from tactic.lab.varying.levers import groups_of, levers_of
from tactic.lab.varying.variants import DISTANCE, MODULES
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.widgets.line_input import Completer

TITLES = ("What did they do?", "What is it worth?", "Is it fair?", "Can I believe it?")
_SIDE_AND_BOT = re.compile(r"([^=,]+?)\s*=\s*([^\s=,]+)[\s,]*")
_WIDTH = 38


class Host(Protocol):
    sandbox: Sandbox
    asked: Asked
    study: Study
    menus: list[Menu]

    def ask(
        self, question: str, start: str, take: Callable[[str], None], complete: Completer = ...
    ) -> None: ...

    def answer_anew(self, asked: Asked) -> None: ...

    def act_freely(self, key: str) -> None: ...


class Questions:
    def __init__(self, host: Host) -> None:
        self.host, self._varied = host, ""

    def open(self, number: int) -> None:
        rows = (self._doings, self._worth, self._fairness, self._belief)[number]()
        self.host.menus.append(Menu(TITLES[number], lambda: rows, width=_WIDTH))

    def _change(self, **changes: Any) -> None:
        self.host.answer_anew(replace(self.host.asked, **changes))

    def _ask_only(self, **question: Any) -> None:
        """Ask one question in place of the last. The bots and the precision stay as they are."""
        self._change(**{"vary": (), "forbid": (), "balance": None, "worth": "", **question})

    def _plain(self) -> list[Row]:
        asked = self.host.asked
        is_plain = not (asked.vary or asked.forbid or asked.balance or asked.worth)
        return [] if is_plain else [Row("Just play it, as at first", self._ask_only)]

    def _doings(self) -> list[Row]:
        rows = (
            ("Their choices", "c", "What each did in an average fight, and how far they went."),
            ("Watch a fight", "w", "Any one of the fights, step by step."),
            ("Watch the first flip", "f", "The first fight that the change turned."),
            ("Write a web page", "e", "The whole report, with charts."),
            ("Write a row for each fight", "r", "A CSV file, for a spreadsheet."),
        )
        do = self.host.act_freely
        return [Row(label, partial(do, key), about=about, key=key) for label, key, about in rows]

    def _worth(self) -> list[Row]:
        about = "Ranks each dot, weapon, power and option by the wins that are lost without it."
        rows = [
            Row(f"All that {name} has", partial(self._ask_only, worth=name), about=about)
            for name in groups_of(self.host.sandbox.new)
        ]
        about = "That side never does it. It is compared with the fight in which they may."
        rows += [
            Row(f"Forbid {side} something", partial(self._forbid, side), about=about)
            for side in self.host.study.sides
        ]
        return [*rows, *self._plain()]

    def _forbid(self, side: str) -> None:
        def row(name: str) -> Row:
            return Row(name, partial(self._ask_only, forbid=[f"{side}={name}"]))

        trial = self.host.study.trials[0]
        own = {
            f.name
            for f in (*trial.state.fighters.values(), *trial.state.offstage)
            if f.side == side
        }
        # The fights may still be adding to it.
        done = list(trial.results.choices.commands)
        names = {option_name(trial.state, verb, choice) for who, verb, choice in done if who in own}
        rows = [row(name) for name in sorted(names - {"", "end"})]
        advice = "These are what they have done. Any other verb can be typed."
        self.host.menus.append(
            Menu(f"Forbid {side}", lambda: rows, advice, typed=row, width=_WIDTH)
        )

    def _fairness(self) -> list[Row]:
        even, compare = "Find the even value of", "Compare"
        rows = [
            Row(
                each.label,
                partial(self._ask_only, balance=each.values),
                str(each.now),
                each.about,
                even,
            )
            for each in levers_of(self.host.sandbox.new)
        ]
        rows.append(
            Row("Any other key", self._balance, "", "A rule, a trait or the distance.", even)
        )
        about = "Rules, traits, numbers, places, distances, bots or modules, side by side."
        rows.append(Row("Vary anything", self.vary, "", about, compare))
        return [*rows, *(replace(row, group=compare) for row in self._plain())]

    def _balance(self) -> None:
        def take(text: str) -> None:
            self._ask_only(balance=read_vary(text, "Balance"))

        self.host.ask("Which key, and what range? Such as distance=2..20", "", take, self._keys)

    def vary(self) -> None:
        def take(text: str) -> None:
            parts = re.split(r"\s+(?=\S+=)", text)
            self._ask_only(vary=[read_vary(part) for part in parts if part])
            self._varied = text

        question = "Also vary what? Such as distance=2..20 or fighter.NAME.strength=2,4"
        self.host.ask(question, self._varied if self.host.asked.vary else "", take, self._keys)

    def _keys(self, text: str) -> list[str]:
        box = self.host.sandbox
        keys = [f"{DISTANCE}=", f"{MODULES}=", *(f"bot.{side}=" for side in box.new.contenders)]
        keys += (
            f"fighter.{name}." for name in dict.fromkeys((*groups_of(box.new), *box.new.fighters))
        )
        keys += (f"{key}=" for key in box.find())
        return [key for key in keys if key.casefold().startswith(text.casefold())]

    def _belief(self) -> list[Row]:
        asked = self.host.asked
        adapting = "Each side first finds its best plan, so that no one habit decides the answer."
        within = "Plays until each difference in wins is known to so many points either way."
        return [
            Row(
                "Sides adapt",
                partial(self._change, adapt=not asked.adapt),
                "yes" if asked.adapt else "no",
                adapting,
            ),
            Row(
                "Play until it is known",
                self._within,
                f"{asked.within:g}" if asked.within else "",
                within,
            ),
            Row(
                "Number of fights",
                self.fights,
                "",
                "Of each variant. More give narrower intervals.",
            ),
            Row(
                "Who plays", self.bots, "", "A finding that holds for other bots is likelier true."
            ),
        ]

    def _within(self) -> None:
        def take(text: str) -> None:
            if not re.fullmatch(r"(\d{1,3}(\.\d+)?)?", text):
                raise BadInput(f'"{text}" should be a number of points, such as 3.')
            self._change(within=float(text) if text else None, fights=None)

        self.host.ask("To within how many points? Empty: a fixed number of fights.", "", take)

    def fights(self) -> None:
        def take(text: str) -> None:
            if not re.fullmatch("[1-9][0-9]{0,8}", text):
                raise BadInput(f'"{text}" should be a whole number, from 1.')
            self._change(fights=int(text), within=None)

        self.host.ask("How many fights of each variant?", "", take)

    def bots(self) -> None:
        def take(text: str) -> None:
            if _SIDE_AND_BOT.sub("", text):
                side = self.host.study.sides[0]
                raise BadInput(f'Write it as SIDE=NAME, such as "{side}=charger".')
            self._change(bots=dict(_SIDE_AND_BOT.findall(text)))

        now = ", ".join(f"{side}={name}" for side, name in self.host.study.names.items())
        self.host.ask(f"Who plays? Choose from: {', '.join(BOTS)}.", now, take)
