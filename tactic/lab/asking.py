"""From what a designer asks, by command, in Python or on screen, the study that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tactic.core.errors import BadInput
from tactic.lab.playing.trials import other_dice
from tactic.lab.questions.balancing import SEARCH_WORK, Balance
from tactic.lab.questions.worth import worth_of
from tactic.lab.study import MOST_FIGHTS, Bots, Study, built, check_size, plan
from tactic.lab.varying.crossing import crossed
from tactic.lab.varying.forbidding import read_forbid
from tactic.lab.varying.variants import BOT, Builder, Settings, Source, kind_of

USUAL_FIGHTS = 1000
_CLOSEST, _LOOSEST = 0.1, 50
# No study of worth is likely to have more variants.
_MOST_ASSETS = 100

Values = tuple[str, Sequence[Any]]


@dataclass(frozen=True)
class Asked:
    """The flags of `tactic sim`. `within` is in points, and `worth` names a fighter."""

    fights: int | None = None
    seed: int | None = None
    bots: Bots | None = None
    vary: Sequence[Values] = ()
    forbid: Sequence[str] = ()
    balance: Values | None = None
    worth: str = ""
    adapt: bool = False
    within: float | None = None


def study_for(source: Source, asked: Asked, rules: Sequence[Settings] = ({},)) -> Study:
    """Build the study. Each variant is played under each of the sets of `rules`.

    Everything that can be wrong with it is found here, before any fight is played.
    """
    flags = [f"--{flag}" for flag in ("vary", "balance", "worth") if getattr(asked, flag)]
    if len(flags) > 1:
        raise BadInput(f"{' and '.join(flags)} are questions of their own. Ask one at a time.")
    if asked.within is not None and not _CLOSEST <= asked.within <= _LOOSEST:
        raise BadInput(f"--within: Give points of wins, from {_CLOSEST} to {_LOOSEST}.")
    forbid = read_forbid(asked.forbid)
    fights = USUAL_FIGHTS if asked.fights is None else asked.fights
    if asked.balance or asked.worth:
        source = replace(source, bans=Builder(source).variant(forbid).state.bans)
        study, builder = built(source, [{}], fights, asked.seed, asked.bots)
        if asked.balance:
            study.balance = _balance(study, builder, *asked.balance, asked.fights or 0)
        else:
            check_size(fights, _MOST_ASSETS)
            study.worth = worth_of(builder, asked.worth)
            study.add([asset.variant for asset in study.worth.assets])
    else:
        settings = [{**each, **more} for each in rules for more in crossed(asked.vary, forbid)]
        study = plan(source, settings, fights, asked.seed, asked.bots)
    study.adapts, study.usual_fights = asked.adapt, asked.fights is None
    if asked.within is not None:
        study.within = asked.within / 100
        most = MOST_FIGHTS // (_MOST_ASSETS if asked.worth else len(study.variants))
        study.fights = asked.fights or most
    return study


def _balance(
    study: Study, builder: Builder, key: str, values: Sequence[Any], fights: int
) -> Balance:
    if kind_of(key) == BOT:
        raise BadInput(f"--balance: Bots are in no order. Compare them with --vary {key}=A,B.")
    made = (builder.variant(settings, "--balance") for settings in crossed([(key, values)]))
    variants = list({repr(variant.settings): variant for variant in made}.values())
    if len(variants) < 2:
        raise BadInput(f"--balance {key}: Give a range to search, as in {key}=1..5.")
    seed = other_dice(study.seed, "balance")
    written, *trials = (
        replace(study.trial_of(variant, 0), seed=seed, wanted=0)
        for variant in (study.variants[0], *variants)
    )
    (key,) = variants[0].settings
    study.house_rules = {k: value for k, value in study.house_rules.items() if k != key}
    return Balance(key, variants, trials, written, max(SEARCH_WORK, 2 * fights))
