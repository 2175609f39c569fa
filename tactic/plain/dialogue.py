"""One person's exchange with a table: each line that they type, and all that is said back."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import Seat, View
from tactic.core.errors import BadInput, Refused, suggest
from tactic.core.words import clean, split_name
from tactic.plain import answers, intent, looking, telling
from tactic.plain.answers import Answer, Listing
from tactic.plain.help import help_on
from tactic.plain.odds import weigh
from tactic.seat.log_entries import Entry
from tactic.seat.risks import warning
from tactic.seat.sheets import sheet_lines, sheet_of
from tactic.table.commands.language import SHEET, parse, without_comment
from tactic.table.live.outlook import Outlook
from tactic.table.live.seat_session import Request, SeatSession, Shortcut
from tactic.table.live.table_runner import TableRunner
from tactic.table.table import Table

_LONGEST_LINE = 10_000
_RECAP = 5
# A line of the log is nearly always found within so many moments.
_MOMENTS_A_LINE = 10


class Dialogue:
    """It is `over` once the person has quit."""

    def __init__(
        self, table: Table, say: Callable[[str], None], session: SeatSession | None = None
    ) -> None:
        self.session, self._say = session or SeatSession(TableRunner(table)), say
        self.over = self._at_peace = False
        self._scene = 0
        self._undone: Command | None = None
        self._listing = Listing()
        # The notes that have been told, each with its answer.
        self._heard: set[tuple[str, str]] = set()
        self._said, self._knows_skip = "", False
        # What "yes" would do, and whom the person last spoke for.
        self._weighed: Command | None = None
        self._teller = telling.Teller()
        self._who = ""
        self._trouble = ""
        self._words: dict[str, Callable[[str], None]] = {
            "look": self._look,
            SHEET: self._sheet,
            "odds": self._odds,
            "why": self._why,
            "log": self._log,
            "help": self._help,
        }
        self._lone_words: dict[str, Callable[[], None]] = {
            "goals": self._goals,
            "goal": self._goals,
            "suggest": self._suggest,
            "yes": self._yes,
            "skip": self._skip,
            "undo": self._undo,
            "quit": self._quit,
        }

    @property
    def outlook(self) -> Outlook:
        return self.session.live.outlook

    @property
    def seat(self) -> Seat:
        return self.session.seat

    @property
    def view(self) -> View:
        return self.outlook.view(self.seat)

    @property
    def prompts(self) -> list[Prompt]:
        return self.outlook.prompts(self.seat)

    def say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._said = clean(line)
            self._say(self._said)

    def begin(self) -> None:
        table, state = self.session.table, self.view.known
        self.say([] if self.seat.remote else table.notices)
        self.say([f"{state.title}, in {state.ruleset.name}. {self._role()}."])
        self.say(telling.scene_opening(self.view, self._me(), "Type help for help."))
        self.say(entry.text for entry in self._story(_RECAP))
        self._scene = state.scene.number
        table.start_saving()
        self._go_on()

    def _role(self) -> str:
        return f"You play {self.seat.side}" if self.seat.side else "You are the Storyteller"

    def hear(self, typed: str) -> None:
        self._said = ""
        try:
            if len(typed) > _LONGEST_LINE:
                raise BadInput("That line is too long.")
            if not typed.strip():
                self._ask(in_full=True)
            elif line := without_comment(self.view.known, clean(typed)):
                self._follow(line)
        except (Refused, BadInput) as refusal:
            self.say(str(refusal).splitlines())

    def _follow(self, line: str) -> None:
        view = self.view
        who, rest = split_name(view.known.fighters, line, r"\s*:")
        if who in (prompt.who for prompt in self.prompts) and who != self._who:
            self._who, self._listing, self._weighed = who, Listing(), None
        word, _, after = rest.partition(" ")
        word = "help" if word == "?" else word.casefold()
        prompt = self._prompt if who in ("", self._who) else None
        if prompt and not rest:
            self._ask()
        elif word in self._words:
            self._words[word](after or who * (word == SHEET))
        elif word in self._lone_words and not after:
            self._lone_words[word]()
        elif who in ("", self._who) and re.fullmatch("[0-9][0-9 ,]*", rest):
            self._follow(f"{self._who}: {self._by_number(self._asked(), rest)}")
        elif prompt and (found := intent.ways(view, prompt, word, after)):
            self._list(found)
        elif prompt and not (who or after or prompt.offers(word)) and intent.is_amiss(view, word):
            raise Refused(f'"{word}" is no answer here. {prompt.text}')
        else:
            # Left to itself, the table would give a line with no name to the first who is asked.
            mine = prompt and not who and prompt.offers(word)
            self._enter(f"{self._who}: {line}" if mine else line, word)

    def _enter(self, line: str, word: str) -> None:
        try:
            parse(self.view.known, line)
        except BadInput as error:
            hint = suggest(word, [*self._words, *self._lone_words, *self.session.commands_of()])
            if str(error).startswith("There is no command") and "mean" in hint:
                raise BadInput(f'There is no command "{word}".{hint}') from None
        except Refused:
            pass
        self._make(line, self._go_on)

    def _make(self, request: Request, then: Callable[[], None]) -> None:
        """Ask something of the table, and `then` tell what came of it."""
        if request is Shortcut.UNDO:
            self._undone = self.session.undo()
        else:
            self.session.make(request)
        then()

    @property
    def _prompt(self) -> Prompt | None:
        asked = self.prompts
        return next((prompt for prompt in asked if prompt.who == self._who), None)

    def _asked(self) -> Prompt:
        if self._prompt is None:
            raise Refused("Nobody is being asked anything.")
        return self._prompt

    def _me(self) -> Fighter | None:
        """Return the fighter from whom distances are measured."""
        view = self.view
        mine = (f for f in view.known.fighters.values() if view.seat.plays(f))
        return min(mine, key=lambda f: (f.gone, f.name != self._who, bool(f.out)), default=None)

    def _go_on(self) -> None:
        """Tell what happened, play for all who need no person, and ask the next question."""
        self._tell(self.session.news(), more_follows=True)
        self._play_for_others()
        self._tell(())
        if self.session.trouble != self._trouble:
            self._trouble = self.session.trouble
            self.say([self._trouble or "The fight is being saved again."])
        if self._prompt is None:
            self._who = next((prompt.who for prompt in self.prompts), self._who)
        self._weighed, moved = None, self._is_a_new_scene()
        if moved:
            self._scene = self.view.known.scene.number
            self.say(telling.scene_opening(self.view, self._me()))
        # In peace the question never changes, so it is asked only once.
        was, self._at_peace = self._at_peace, bool(self._prompt and self._is_free(self._prompt))
        if moved or not (was and self._at_peace):
            self._ask()

    def _is_a_new_scene(self) -> bool:
        return self.view.known.scene.number != self._scene

    def _is_free(self, prompt: Prompt) -> bool:
        return self.view.known.scene.peace and prompt.kind == "turn"

    def _play_for_others(self) -> None:
        table = self.session.table
        while name := table.auto_answers.unattended(table.state):
            self.session.live.announce(table.stand_in(name))
            self._tell(self.session.news(), more_follows=True)

    def _tell(self, news: Sequence[Event], *, more_follows: bool = False) -> None:
        self.say(self._teller.lines(news, more_follows=more_follows))

    def _story(self, lines: int) -> list[Entry]:
        """Return so many of the last entries, reading no further back than that takes."""
        moments = len(self.session.table.history.past)
        for since in (max(moments - _MOMENTS_A_LINE * lines, 0), 0):
            # The first may be the tail of an attack that began earlier.
            if len(story := telling.story(self.session.events(since))) > lines:
                return story[-lines:]
        return [*telling.story(self.session.earlier_events()), *story][-lines:]

    def _wait(self, *, asked: bool) -> None:
        """Say why there is no question. The person has `asked`, or else it is only news."""
        onward = "scene, " * bool(self.outlook.state.scene.next)
        self.say([f"The fight is over. Type {onward}quit, or undo."])

    def _ask(self, *, in_full: bool = False) -> None:
        view, prompt = self.view, self._prompt
        self._listing = Listing()
        if prompt is None:
            self._wait(asked=in_full)
            return
        if question := self._question(prompt):
            self.say([question])
        found = answers.of_prompt(view, prompt)
        if intent.wants_a_figure(prompt):
            self.say([f"Type the number, or: {', '.join(answer.shown for answer in found)}."])
        elif prompt.kind == "turn" and not in_full:
            usual = [answer for answer in found if not answers.is_rare(view, prompt, answer)]
            self._list([replace(answer, note="") for answer in usual])
            self.say([f"An empty line lists {len(found) - len(usual)} more."] * (usual != found))
        else:
            self._list(found, self._heard if not in_full else ())

    def _question(self, prompt: Prompt) -> str:
        # With several fighters to play, it has to be plain whose question this is.
        parts = [f"{prompt.who}:" if prompt.who not in prompt.text else ""]
        parts += [prompt.text * (prompt.text != self._said), prompt.tip]
        if self._is_free(prompt):
            parts.append("A name and a colon turn to somebody else." * (len(self.prompts) > 1))
        elif others := len(self.prompts) - 1:
            parts.append(f"{others} more to ask.")
            parts.append("Skip gives them all their defaults." if not self._knows_skip else "")
            self._knows_skip = True
        return " ".join(filter(None, parts))

    def _list(self, found: list[Answer], heard: Collection[tuple[str, str]] = ()) -> None:
        self._listing = Listing(found)
        self.say(self._listing.lines(heard))
        self._heard.update((answer.line, answer.note) for answer in found)

    def _by_number(self, prompt: Prompt, typed: str) -> str:
        if intent.wants_a_figure(prompt):
            return f"{prompt.enabled()[0].verb} {typed}"
        number = int(typed) if typed.isdecimal() and len(typed) < 5 else -1
        if number not in self._listing.numbered:
            raise BadInput(f"There is no answer {typed[:20]}. An empty line lists them.")
        return self._listing.numbered[number].line

    def _look(self, text: str) -> None:
        self.say(looking.look(self.view, self._me(), re.sub("(?i)^at ", "", text)))

    def _goals(self) -> None:
        self.say(telling.goals(self.view) or ["There is no goal that you know of."])
        self.say(telling.plans(self.view))

    def _sheet(self, text: str) -> None:
        view = self.view
        name = parse(view.known, f"{SHEET} {text}").target or self._who * bool(self._prompt)
        self.say(sheet_lines(sheet_of(view, name)))

    def _odds(self, text: str) -> None:
        prompt, view = self._asked(), self.view
        self._weighed = None
        if not text:
            raise BadInput("Give odds an answer or its number, as in: odds leap C4.")
        line = self._by_number(prompt, text) if text.isdecimal() else text
        verb, _, after = line.partition(" ")
        if found := intent.ways(view, prompt, verb.casefold(), after):
            self._list(found)
            return
        command = parse(view.known, line)
        if command.who not in ("", prompt.who) or command.verb not in ruleset_of(view.known).verbs:
            raise Refused(f"Only {prompt.who}'s answers have odds now.")
        command = replace(command, who=prompt.who, waived=False)
        self.say([*weigh(view, prompt, command, in_full=True), "Type yes to do it."])
        self._weighed = command

    def _suggest(self) -> None:
        prompt = self._asked()
        command = self.outlook.suggestion(prompt.who)
        weighed = weigh(self.view, prompt, command, in_full=False) * bool(command.target)
        at_stake = warning(self.view, prompt, command)
        said = f"Suggested: {command.words}.", at_stake, *weighed, "Type yes to do it."
        self.say([" ".join(filter(None, said))])
        self._weighed = command

    def _yes(self) -> None:
        if self._weighed is None:
            raise Refused("Yes follows odds or suggest. An empty line lists the answers.")
        self._make(self._weighed, self._go_on)

    def _why(self, text: str) -> None:
        prompt, view, verb = self._asked(), self.view, text.casefold()
        verb = verb.removeprefix("not").strip() if verb.split()[:1] == ["not"] else verb
        if verb and not prompt.options_of(verb):
            self.say([f"That is no answer here. {help_on(self.session, self.view, verb)[0]}"])
        else:
            self.say(answers.why_not(view, prompt, verb) or ["Nothing is ruled out."])

    def _skip(self) -> None:
        if self._is_free(self._asked()):
            raise Refused("There is peace, so there is nothing to skip.")
        if self._asked().kind == "turn":
            raise Refused("This is a turn. Type end to end it.")
        self._make(Shortcut.DEFAULTS, self._go_on)

    def _undo(self) -> None:
        self._make(Shortcut.UNDO, self._tell_of_undo)

    def _tell_of_undo(self) -> None:
        undone, view = self._undone, self.view
        fighter = view.known.fighters.get(undone.who) if undone else None
        # A save may hold what was once typed for the other side.
        own = view.seat.storyteller or (fighter and view.seat.plays(fighter))
        # A guest may only have asked for it.
        if undone or not self.seat.remote:
            self.say([f"Undone: {undone}." if undone and own else "Undone."])
        self._who = fighter.name if fighter and own else self._who
        self._go_on()

    def _log(self, text: str) -> None:
        if text and not re.fullmatch("[1-9][0-9]{0,5}", text):
            raise BadInput("Give log a number of lines, as in: log 10.")
        told = [
            line for entry in self._story(int(text or _RECAP)) for line in telling.in_full(entry)
        ]
        self.say(told or ["Nothing has happened yet."])

    def _help(self, text: str) -> None:
        self.say(help_on(self.session, self.view, text.casefold()))

    def _quit(self) -> None:
        self.over = True
