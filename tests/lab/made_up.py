"""Fights whose outcomes are drawn from known chances, to test what is done with them."""

from dataclasses import replace
from random import Random

from tactic.lab import running
from tactic.lab.findings import findings
from tactic.lab.playing.bot_fight import seed_of
from tactic.lab.playing.mixes import Mix
from tactic.lab.playing.workers import Workers


class MadeUp(Workers):
    """`chance(trial)` is how often the first side wins. Each fight has 30 commands."""

    def __init__(self, chance):
        super().__init__()
        self.chance, self.seeds = chance, set()

    def mixed_chance(self, trial):
        for side, bot in trial.bots.items():
            if isinstance(bot, Mix):
                return sum(
                    share * self.mixed_chance(replace(trial, bots={**trial.bots, side: each}))
                    for each, share in zip(bot.bots, bot.shares, strict=True)
                )
        return self.chance(trial)

    def play(self, trials):
        for trial in dict.fromkeys(trials):
            results, chance = trial.results, self.mixed_chance(trial)
            self.seeds.add(trial.seed)
            # Dice are as good as independent once two fights part ways.
            dice = Random(f"{seed_of(trial.seed, len(results))}/{chance}")
            for _ in range(fights := trial.left):
                results.rows.extend([dice.random() >= chance, *[1] * (results.width - 1)])
            results.choices.commands["Maren", "end", ""] += 30 * fights
            self.progress.in_all += fights
            yield


def made_up(study, chance, monkeypatch):

    workers = MadeUp(chance)
    monkeypatch.setattr(running, "Workers", lambda *_: workers)
    list(running.run(study))
    return findings(study), workers
