"""Users' bots. They get plain data, as the Python API gives it, and return a command line."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from traceback import extract_tb
from typing import Any

from tactic.bots import Bot
from tactic.bots.bot_folders import BotFolder
from tactic.bots.bot_views import BotView, Extras
from tactic.bots.players import BOTS
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.report import answers, prompt_report
from tactic.core.engine.view import View
from tactic.core.errors import BadInput, suggest, unknown
from tactic.rules.common.tactics import Luck


@dataclass(frozen=True)
class Outside:
    """A user's bot. Its `folder` comes first, since a worker needs it to unpickle `choose`."""

    name: str
    folder: BotFolder | None
    choose: Callable[..., Any]

    def __call__(self, view: View, prompt: Prompt, luck: Luck) -> Command:
        seen = BotView(view, extras := Extras(view, prompt, luck))
        asked, random = prompt_report(view, prompt), luck()
        if self.folder:
            self.folder.use()
        try:
            # Standard output is for the results, which may be JSON.
            with redirect_stdout(sys.stderr):
                line = self.choose(seen, asked, random)
        except (Exception, SystemExit) as error:
            where = _where(error, self.name)
            raise BadInput(f"The bot {self.name} failed{where}: {error!r}") from error
        if line is None or line == str(prompt.default):
            return prompt.default
        if "suggestion" in seen.keys() and line == extras.suggestion():  # noqa: SIM118
            return extras.suggested
        verb = str(line).removeprefix(f"{prompt.who}: ").partition(" ")[0]
        offered = {
            str(c): c for option in prompt.enabled(verb) for c in answers(view, prompt, option)
        }
        if str(line) not in offered:
            hint = suggest(str(line), offered)
            raise BadInput(f'The bot {self.name} said "{line}", which was not offered.{hint}')
        return offered[str(line)]


def bot_named(bot: str | Callable[..., Any]) -> tuple[str, Bot]:
    """Find a bot, and return it with its name.

    It is a bundled bot's name, or a user's own: a function, FILE.py:FUNCTION or MODULE:FUNCTION.
    """
    if callable(bot):
        name = getattr(bot, "__name__", type(bot).__name__)
        return name, Outside(name, None, bot)
    if (name := bot.strip().casefold()) in BOTS:
        return name, BOTS[name]
    where, colon, function = bot.rpartition(":")
    if not colon:
        raise BadInput(f"{unknown('bot', bot, BOTS)} Your own is FILE.py:FUNCTION.")
    folder = BotFolder(str(Path(where).resolve().parent)) if where.endswith(".py") else None
    try:
        with redirect_stdout(sys.stderr):
            found = getattr(_module(where), function)
    except (Exception, SystemExit) as error:
        raise BadInput(f"The bot {bot} cannot be loaded{_where(error, bot)}: {error}") from None
    return bot, Outside(bot, folder, found if folder else partial(_call, where, function))


def _call(module: str, function: str, *arguments: object) -> object:
    """Import a module and call one of its functions.

    A worker imports the module here, where what it prints is kept out of the results.
    """
    return getattr(importlib.import_module(module), function)(*arguments)


def _where(error: BaseException, bot: str) -> str:
    """Say where a bot's error arose, as words for a message.

    That is the last line that ran in the user's own file, and not in a library that it called.
    """
    ours = (__file__, importlib.__file__, "<frozen ")
    frames = [f for f in extract_tb(error.__traceback__) if not f.filename.startswith(ours)]
    lines = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    if not lines:
        return ""
    # A function that was sent to a worker has lost the name of its file.
    file = frames[0].filename if frames[0].filename != "<dynamic-code>" else bot.rsplit(":", 1)[0]
    return f" at line {lines[-1]} of {Path(file).name}"


def _module(where: str) -> object:
    """Import a user's module by its name or from a file.

    A file stays out of `sys.modules`, so that its functions are sent to workers whole.
    """
    spec = where.endswith(".py") and importlib.util.spec_from_file_location("_bot", Path(where))
    if not (spec and spec.loader):
        return importlib.import_module(where)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
