"""A prompt's answers as numbered lists, and the reasons against those that are left out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import View
from tactic.core.errors import Refused, unknown
from tactic.plain.odds import in_brief
from tactic.plain.places import Places
from tactic.seat.menu import PromptMenu
from tactic.seat.prospects import Forecaster

PLACEHOLDERS = {"": "", "cell": "CELL", "fighter": "NAME", "text": "TEXT"}


@dataclass(frozen=True)
class Answer:
    """Its number stands for typing `line`, which is a whole command or the start of one.

    `odds` are told every time, and a `note` only until it has been heard.
    """

    shown: str
    line: str
    note: str = ""
    odds: str = ""


@dataclass
class Listing:
    answers: Sequence[Answer] = ()
    numbered: dict[int, Answer] = field(init=False)

    def __post_init__(self) -> None:
        """Number the answers. Counts are their own numbers, or "2" would answer "rage 1"."""
        counts = (re.fullmatch(r"\S+ ([0-9]+)", answer.shown) for answer in self.answers)
        own: dict[int, Answer] = {}
        for match, answer in zip(counts, self.answers, strict=True):
            if match:
                own.setdefault(int(match[1]), answer)
        spare = (number for number in range(1, len(self.answers) + 1) if number not in own)
        others = [answer for answer in self.answers if answer not in own.values()]
        self.numbered = dict(sorted([*own.items(), *zip(spare, others, strict=False)]))

    def lines(self, heard: Collection[tuple[str, str]]) -> list[str]:
        """Return a line for each answer with details to tell, running the others together."""
        lines: list[str] = []
        joins = False
        for number, answer in self.numbered.items():
            note = answer.note * ((answer.line, answer.note) not in heard)
            detail = "; ".join(filter(None, (answer.odds, note)))
            text = f"{number} {answer.shown}" + (f": {detail.rstrip('.')}" if detail else "") + "."
            if joins and not detail:
                lines[-1] += f" {text}"
            else:
                lines.append(text)
            joins = not detail
        return lines


def _whole(menu: PromptMenu, option: Option) -> Answer:
    words, note = menu.prompt.answer(option).words, option.note
    forecaster = Forecaster(menu.view, menu.prompt)
    if area := menu.aim_of(option):
        prospect = forecaster.of_aim(option, cell := area.targets()[0])
        return Answer(words, words, note, prospect.text if prospect else area.preview(cell).text)
    if (prospect := forecaster.of_answer(option)) is None:
        return Answer(words, words, note)
    return Answer(words, words, re.sub(r"^\S+% hit: ", "", note), in_brief(prospect))


def _start(view: View, option: Option) -> Answer:
    usage = ruleset_of(view.known).verbs[option.verb].usage.partition(" ")[0]
    follows = PLACEHOLDERS[option.takes] or (usage if usage.isalpha() else "CHOICE")
    return Answer(f"{option.verb} {follows}", option.verb)


def of_prompt(view: View, prompt: Prompt) -> list[Answer]:
    """List a prompt's answers: one for each verb, but every option of a verb that it asks about.

    Rare actions come last, so that the others keep their numbers when those are left out.
    """
    menu, answers = PromptMenu(view, prompt), []
    about = [] if prompt.kind == "turn" else [c.verb for c in (prompt.default, prompt.always) if c]
    groups = sorted(menu.groups, key=lambda group: group.action.verb in menu.rare_verbs)
    for group in (group for group in groups if group.enabled):
        first, options = group.first, group.enabled
        if first.takes in ("cell", "fighter"):
            answers += [_start(view, first)] if menu.with_a_target(options) else []
        elif first.takes or (len(options) > 1 and first.verb not in about):
            answers.append(_start(view, first))
        else:
            answers += (_whole(menu, option) for option in options)
    return answers


def is_rare(view: View, prompt: Prompt, answer: Answer) -> bool:
    return answer.line.partition(" ")[0] in PromptMenu(view, prompt).rare_verbs


def is_unfinished(prompt: Prompt, verb: str) -> bool:
    """Say whether the verb needs more words to be an answer."""
    options = prompt.options_of(verb)
    chosen = len(options) > 1 and all(option.choice for option in options)
    return chosen or any(option.takes for option in options)


def of_verb(
    view: View, prompt: Prompt, verb: str, *, towards: str = "", means: str = ""
) -> list[Answer]:
    """List the ways to finish a verb. Raises Refused, with the reason, if there are none."""
    menu = PromptMenu(view, prompt)
    named = [option for option in prompt.options_of(verb) if option.matches(means)]
    if not named:
        raise unknown("choice", means, (option.choice for option in prompt.options_of(verb)))
    options = [option for option in named if not option.why_not]
    if not options:
        raise Refused(named[0].why_not)
    if options[0].takes == "text":
        raise Refused(f"Type {verb} TEXT. {ruleset_of(view.known).verbs[verb].help}")
    if not options[0].takes:
        return [_whole(menu, option) for option in options]
    answers = []
    for option in options:
        if option.takes == "cell":
            cells = Places(view, prompt, option).shortlist(towards)
            answers += [_aimed(menu, option, cell, why) for cell, why in cells.items()]
        else:
            answers += [_aimed(menu, option, cell) for cell in menu.aim(option).targets()]
    if not answers:
        fruitless = f'"{verb}" gets no nearer. Name a cell, a fighter or a compass point.'
        raise Refused(menu.why_no_target(options) or fruitless)
    return answers


def _aimed(menu: PromptMenu, option: Option, cell: int, reason: str = "") -> Answer:
    command, preview = menu.at(option, cell)
    words = command.words
    # The start of a preview only repeats the command.
    start, _, rest = preview.text.partition(": ")
    text = rest if rest and preview.target in start else preview.text
    if preview.forecast and (prospect := Forecaster(menu.view, menu.prompt).of_aim(option, cell)):
        text = in_brief(prospect)
    return Answer(words, words, odds=f"{reason}; {text}" if reason else text)


def why_not(view: View, prompt: Prompt, verb: str) -> list[str]:
    """Say why options are unavailable, for one verb or for all.

    Those with the same reason share a line.
    """
    reasons: dict[str, list[str]] = {}
    menu = PromptMenu(view, prompt)
    for group in (group for group in menu.groups if verb in ("", group.action.verb)):
        each, options = group.action.verb, group.options
        if group.enabled and (aimless := menu.why_no_target(group.enabled)):
            reasons.setdefault(aimless, []).append(each)
        alike = len({option.why_not for option in options}) == 1
        for option in options[:1] if alike else options:
            if option.why_not:
                words = each if alike else Command("", each, option.choice).words
                reasons.setdefault(option.why_not, []).append(words)
    return [f"{', '.join(words)}: {reason}" for reason, words in reasons.items()]
