"""Running a study: whatever must be found out first, and then the fights that it reports."""

import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace

from tactic.core.errors import BadInput
from tactic.lab.playing.failures import StudyFailed
from tactic.lab.playing.workers import Steps, Stopped, Workers
from tactic.lab.questions import adapting, precision
from tactic.lab.questions.balancing import Balance
from tactic.lab.questions.worth import SCREENING_FIGHTS, Worth
from tactic.lab.study import Study

# Below this many fighters' fights, starting workers takes longer than the study.
_WORTH_WORKERS = 600


def run(
    study: Study, jobs: int | None = None, scheduler: str = "", stop: threading.Event | None = None
) -> Generator[int, None, None]:
    """Fill in the study, and say after each batch how many fights are done.

    Once `stop` is set, the batches that have been handed out are finished, and no more.
    Raises BadInput or StudyFailed, after which the study has its finished fights and the cause.
    """
    size = study.fights * sum(trial.fighters for trial in study.trials)
    size *= 10 if study.needs_preparing else 1
    jobs = 1 if jobs is None and size < _WORTH_WORKERS else jobs
    workers = Workers(jobs, scheduler, stop or threading.Event(), study.progress)
    try:
        with suppress(Stopped), closing(_steps(study, workers)) as steps:
            for _ in steps:
                yield study.done
    except (BadInput, StudyFailed) as error:
        study.stopped_by = str(error)
        raise


def _steps(study: Study, workers: Workers) -> Steps:
    if study.needs_preparing:
        if study.worth:
            yield from _screen(study, study.worth, workers)
        if study.balance:
            yield from _balance(study, study.balance, workers)
        elif study.adapts:
            yield from _adapt(study, workers)
        study.prepared = True
        # Whoever wants only to replay a fight can stop here.
        yield
    for trial in study.trials:
        trial.wanted = study.fights
    workers.progress.begin("Fighting", sum(trial.left for trial in study.trials))
    if study.within:
        pairs = precision.pairs_among(study.trials, [each.baseline for each in study.variants])
        yield from precision.play_until_known(pairs, study.within, study.fights, workers)
    else:
        yield from workers.play(study.trials)


def _unit(study: Study) -> int:
    """Return the size of a search for plans, which grows with that of the study."""
    # An even fight takes about this many to be known that closely.
    likely = int(4 / study.within**2) if study.within else study.fights
    return adapting.unit_for(min(likely, study.fights))


def _adapt(study: Study, workers: Workers) -> Steps:
    searches = study.adaptations = [adapting.adaptation_of(trial) for trial in study.trials]
    workers.progress.begin("Finding plans", adapting.expected_fights(searches, _unit(study)))
    yield from adapting.adapt(searches, _unit(study), workers)
    study.trials = [search.adapted for search in searches]
    both = zip(searches, study.variants, strict=True)
    pairs = [(search, searches[v.baseline]) for search, v in both if v.baseline is not None]
    yield from adapting.find_disputes(pairs, _unit(study), workers)


def _balance(study: Study, balance: Balance, workers: Workers) -> Steps:
    searches = {}

    def prepare(places: list[int]) -> Steps:
        if study.adapts and places:
            new = {place: adapting.adaptation_of(balance.trials[place]) for place in places}
            yield from adapting.adapt(list(new.values()), _unit(study), workers)
            for place, search in new.items():
                balance.trials[place], searches[place] = search.adapted, search

    workers.progress.begin("Seeking the even value", balance.work)
    try:
        yield from balance.search(workers, prepare)
    finally:
        # A search that is stopped still has a best value so far.
        if places := balance.finalists:
            if study.usual_fights and not study.within:
                study.fights = balance.final_fights()
            study.variants = [balance.variants[place] for place in places]
            study.trials = [
                replace(balance.trials[place], variant=n, seed=study.seed, wanted=study.fights)
                for n, place in enumerate(places)
            ]
            study.adaptations = [searches[place] for place in places if study.adapts]
            balance.finals = dict(zip(places, study.trials, strict=True))


def _screen(study: Study, worth: Worth, workers: Workers) -> Steps:
    """See which options the fighter takes, and leave out whatever makes no difference at all."""
    fights = min(SCREENING_FIGHTS, study.fights)
    watched = tuple(fighter.name for fighter in worth.fighters)
    survey = replace(study.trials[0], wanted=fights, watched=watched)
    worth.offers = survey.results.offers
    workers.progress.begin("Watching their choices", fights)
    yield from workers.play([survey])
    worth.add_options()
    study.add([asset.variant for asset in worth.assets[len(study.variants) - 1 :]])
    for trial in study.trials:
        trial.wanted = fights
    workers.progress.begin("Seeing what matters", fights * len(study.trials))
    yield from workers.play(study.trials)
    written, *others = study.trials
    tried = list(zip(worth.assets, others, strict=True))
    worth.unused = [asset for asset, trial in tried if trial.results.is_like(written.results)]
    kept = [(asset, trial) for asset, trial in tried if not trial.results.is_like(written.results)]
    worth.assets = [asset for asset, _ in kept]
    study.variants[1:] = [asset.variant for asset in worth.assets]
    study.trials[1:] = [trial for _, trial in kept]
    for place, trial in enumerate(study.trials):
        trial.variant = place
