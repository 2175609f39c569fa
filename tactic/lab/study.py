"""A study: variants, the bots that play them, and the rows of the fights so far."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tactic.bots import Bot
from tactic.bots.players import USUAL
from tactic.bots.user_bots import bot_named
from tactic.core.errors import BadInput
from tactic.lab.playing import bot_fight
from tactic.lab.playing.mixes import drawn
from tactic.lab.playing.trials import Results, Trial
from tactic.lab.playing.workers import Progress
from tactic.lab.questions.adapting import Adaptation
from tactic.lab.questions.balancing import Balance
from tactic.lab.questions.worth import Worth
from tactic.lab.varying.variants import (
    BOT,
    FORBID,
    MODULES,
    Builder,
    Settings,
    Source,
    Variant,
    kind_of,
    value_of,
)
from tactic.storage.encounters.encounters import side_named
from tactic.storage.rules.own_rows import own_rows
from tactic.storage.saves.history import History

MOST_FIGHTS = 5_000_000
Bots = Mapping[str, str | Callable[..., Any]]


@dataclass
class Study:
    """Each variant has a trial, and fight N of every one has the same seed.

    `names` are those of the bots by side, where a variant has no other, and `bots` is by name.
    `house_rules` are the changes to the fight's file that every variant has.
    With `within`, a share of 1, `fights` is only the most. Unless they were asked for, they are
    `usual_fights`, which a balance may lower.
    `stopped_by` says in a sentence why not all the fights were played, if it was not by request.
    """

    fights: int
    seed: int
    bots: Mapping[str, Bot]
    names: dict[str, str]
    house_rules: Settings
    notices: Sequence[str]
    variants: list[Variant] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
    usual_fights: bool = False
    within: float | None = None
    adapts: bool = False
    adaptations: list[Adaptation] = field(default_factory=list)
    balance: Balance | None = None
    worth: Worth | None = None
    progress: Progress = field(default_factory=Progress)
    prepared: bool = False
    stopped_by: str = ""

    @property
    def sides(self) -> list[str]:
        """List the sides that can win. A neutral side has a bot, but no figures."""
        return self.variants[0].state.contenders

    @property
    def results(self) -> list[Results]:
        return [trial.results for trial in self.trials]

    @property
    def done(self) -> int:
        return sum(map(len, self.results))

    @property
    def needs_preparing(self) -> bool:
        """Say whether fights must be played before the variants and their bots are known."""
        return bool(self.adapts or self.balance or self.worth) and not self.prepared

    def trial_of(self, variant: Variant, place: int) -> Trial:
        names = {s: variant.settings.get(f"{BOT}.{s}", name) for s, name in self.names.items()}
        bots = {side: self.bots[name] for side, name in names.items()}
        state = bot_fight.without_real_dice(variant.state)
        return Trial(place, state, bots, names, self.seed, self.fights)

    def add(self, variants: Sequence[Variant]) -> None:
        for variant in variants:
            self.trials.append(self.trial_of(variant, len(self.variants)))
            self.variants.append(variant)

    def history(self, variant: int, fight: int) -> History:
        """Play any fight of the study again, and return its history. Fights count from 1."""
        trial = self.trials[variant]
        with bot_fight.seeded(self.seed, variant, fight) as seed:
            return bot_fight.recorded(trial.state, seed, drawn(trial.bots, seed))

    def pick(self, text: str) -> tuple[int, int | None]:
        """Read text such as "2:17" as a variant's index and a fight. "flip" gives no fight.

        Without a variant, it is the first that is not a baseline.
        """
        match = re.fullmatch(r"(?:([1-9]\d{0,3}):)?([1-9]\d{0,8}|flip)", text.strip().casefold())
        if not match or int(match[1] or 1) > len(self.variants):
            variants = f"a variant from 1 to {len(self.variants)}"
            raise BadInput(f'Give a fight or "flip", with {variants} before it if you like: 1:17.')
        changed = [n for n, variant in enumerate(self.variants) if variant.baseline is not None]
        variant = int(match[1]) - 1 if match[1] else next(iter(changed), 0)
        if match[2] == "flip" and variant not in changed:
            raise BadInput("A baseline has no fight that was flipped. Vary something.")
        if match[2] != "flip" and int(match[2]) > self.fights:
            raise BadInput(f"There is no fight {match[2]}: this study ends at {self.fights}.")
        return variant, None if match[2] == "flip" else int(match[2])

    def first_flip(self, variant: int) -> int | None:
        """Return the first fight, if any, that ended otherwise than in the variant's baseline."""
        if (baseline := self.variants[variant].baseline) is None:
            return None
        pairs = zip(*(self.trials[n].results.column(0) for n in (variant, baseline)), strict=False)
        return next((number for number, (a, b) in enumerate(pairs, 1) if a != b), None)


def new_seed() -> int:
    """Return a random seed that is short enough to type again."""
    return secrets.randbelow(1_000_000)


def plan(
    source: Source,
    settings: Sequence[Settings],
    fights: int,
    seed: int | None = None,
    bots: Bots | None = None,
) -> Study:
    """Build a study of so many fights of each variant, which is ready to run.

    Everything that can be wrong with a study is found here, before any fight is played.
    """
    return built(source, settings, fights, seed, bots)[0]


def built(
    source: Source, settings: Sequence[Settings], fights: int, seed: int | None, bots: Bots | None
) -> tuple[Study, Builder]:
    """Return a study, and the builder that can make more variants for it."""
    known = {USUAL: bot_named(USUAL)[1]}
    given = {side: _enrol(bot, known) for side, bot in (bots or {}).items()}
    builder = Builder(source, given)
    variants = builder.variants(_with_bots_named(settings, known))
    check_size(fights, len(variants))
    first = builder.plain
    names = dict.fromkeys(first.sides, USUAL) | {side_named(first, s): given[s] for s in given}
    seed = new_seed() if seed is None else seed
    study = Study(fights, seed, known, names, _house_rules(source, variants[0]), source.notices())
    study.add(variants)
    return study, builder


def check_size(fights: int, variants: int) -> None:
    if not 1 <= fights <= MOST_FIGHTS // variants:
        raise BadInput(f"The fights of a study run from 1 to the limit of {MOST_FIGHTS} in all.")


def _enrol(given: str | Callable[..., Any], known: dict[str, Bot]) -> str:
    """Add a bot to those that are known, and return its name, which is its alone."""
    name, bot = bot_named(given)
    while callable(given) and known.get(name, bot) != bot:
        name += "'"
    known.setdefault(name, bot)
    return name


def _with_bots_named(settings: Sequence[Settings], known: dict[str, Bot]) -> list[Settings]:
    varied = (bot for each in settings for key, bot in each.items() if kind_of(key) == BOT)
    names = {
        bot: _enrol(bot if callable(bot) else str(bot), known) for bot in dict.fromkeys(varied)
    }
    return [
        {key: names[value] if kind_of(key) == BOT else value for key, value in each.items()}
        for each in settings
    ]


def _house_rules(source: Source, variant: Variant) -> Settings:
    """Return the changes and the bans that every variant has.

    A table-wide rule in the user's folder is among them, since it holds without being asked for.
    """
    own = tuple(f"{row}." for row in own_rows().files if row.startswith("everyone."))
    keys = [key for key in variant.state.rules.values if key.startswith(own)]
    keys += [change.key for change in source.changes]
    keys += [f"{FORBID}.{ban.side}" for ban in variant.state.bans]
    if MODULES in variant.settings:
        keys = [key for key in keys if not key.startswith(f"{MODULES}.")]
    return {key: value_of(variant.state, key) for key in keys if key not in variant.settings}
