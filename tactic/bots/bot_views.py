"""What a user's bot is shown: plain data, of which the dearer parts wait until they are wanted."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from tactic.bots import tactician
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.report import answers, map_report, odds_report, report
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import View
from tactic.rules.common.tactics import Luck

Json = dict[str, Any]


class Extras:
    """Each is worked out from the side's own view, so that none can give a secret away."""

    def __init__(self, view: View, prompt: Prompt, luck: Luck) -> None:
        self._view, self._prompt, self._luck = view, prompt, luck

    def sheet(self) -> Json:
        state = self._view.known
        entry = ruleset_of(state).entry_of(state.rules, state.fighters[self._prompt.who])
        lists = {key: list(words) for key, words in entry.lists.items()}
        return {"name": entry.name, **entry.numbers, **entry.words, **lists}

    def turn(self) -> Json:
        now, step = self._view.known.schedule, self._view.known.stack[-1]
        begun = bool(now.rounds) and now.turn >= 0
        return {
            "who": now.acting if begun else None,
            "round": now.rounds[now.round].name if begun else None,
            **dict(zip(("walked", "move_spent", "attack_spent"), step.so_far(), strict=True)),
        }

    def order(self) -> list[Json]:
        state = self._view.known
        now = state.schedule
        return [
            {"who": name, "round": round.name}
            for number, round in enumerate(now.rounds[now.round :])
            for name in round.order[0 if number else now.turn + 1 :]
            if not state.fighters[name].out
        ]

    def odds(self) -> Json:
        view, prompt, found = self._view, self._prompt, {}
        for option in (each for each in prompt.enabled() if each.takes in ("", "fighter")):
            for command in answers(view, prompt, option):
                if option.takes:
                    cell = view.known.fighters[command.target].at
                    forecast = prompt.aim(option).preview(cell).forecast
                else:
                    forecast = view.forecast(prompt, option)
                if forecast:
                    found[str(command)] = odds_report(forecast)
        return found

    @cached_property
    def suggested(self) -> Command:
        return tactician.choose(self._view, self._prompt, self._luck)

    def suggestion(self) -> str:
        return str(self.suggested)


_EXTRAS: dict[str, Callable[[Extras], Any]] = {
    extra.__name__: extra
    for extra in (Extras.sheet, Extras.turn, Extras.order, Extras.odds, Extras.suggestion)
}


class BotView(dict[str, Any]):
    """It has the keys of `Extras` too, each from when it is first asked for."""

    def __init__(self, view: View, extras: Extras) -> None:
        super().__init__(report(view, ()), map=map_report(view))
        self._extras = extras

    def __missing__(self, key: str) -> Any:
        self[key] = value = _EXTRAS[key](self._extras)
        return value

    def __contains__(self, key: object) -> bool:
        return key in _EXTRAS or super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __reduce__(self) -> tuple[type[Json], tuple[Json]]:
        """Copy and pickle as the plain data that it has so far."""
        return dict, ({**self},)
