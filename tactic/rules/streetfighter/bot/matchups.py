"""A bot against one enemy: the mix of cards for each situation, and what follows from those mixes.

Everything here is remembered, and depends only on the two builds, the weights and the thrift.
"""

from dataclasses import dataclass
from dataclasses import replace as altered
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from tactic.core.engine.state import Fighter, State
from tactic.core.record import Memo
from tactic.core.rulebook import Rules, per_rules
from tactic.rules.common import health, pools
from tactic.rules.streetfighter.bot.builds import Answer, Build, Laying, build_of, guesses
from tactic.rules.streetfighter.bot.corners import Corner, Ground, Means, Play
from tactic.rules.streetfighter.bot.exchange import SLIGHT, Doubt, Exchange
from tactic.rules.streetfighter.bot.impacts import OPEN, PLENTY, Posture, Striker, Swing
from tactic.rules.streetfighter.bot.mixing import Rival, solve
from tactic.rules.streetfighter.bot.moods import MOODS, Mood
from tactic.rules.streetfighter.bot.weights import CardWeights
from tactic.rules.streetfighter.bout import insight
from tactic.rules.streetfighter.deck import cards, rolls
from tactic.rules.streetfighter.deck.maneuvers import Maneuver
from tactic.rules.streetfighter.deck.rank import rank_of

# Further than anything reaches.
FAR = 9999
# The answers from Insight that tell which Technique a card uses.
_TELLING = 5
# How many of their hardest blows an ordinary fighter chooses among.
_HABITS = 3
# The chance that a guess at the enemy's Speed is out by each amount.
_CERTAIN, _DOUBT = ((0, 1.0),), ((-2, 0.15), (-1, 0.2), (0, 0.3), (1, 0.2), (2, 0.15))


class Habit(NamedTuple):
    """What an enemy is expected to play again: a Speed, and the card if that was seen."""

    speed: int
    card: str = ""


class Situation(NamedTuple):
    """All that a choice of card depends on.

    A `helpless` enemy has no card. With `friends` about, the enemy's blow may go to one of them.
    `read` is what Insight has told of the enemy's card, and `barred` what the prompt has refused.
    """

    ground: Ground
    ours: Means
    mood: Mood = MOODS["judge"]
    foe_left: int = PLENTY
    foe_down: bool = False
    helpless: bool = False
    friends: bool = False
    foe_grabs_faster: int = 0
    read: tuple[str, ...] = ()
    habit: Habit | None = None
    barred: frozenset[Answer] = frozenset()


@dataclass(eq=False)
class Guess:
    """One thing that the enemy may be, with the blows that each side would strike."""

    chance: float
    ours: Striker
    theirs: Striker
    doubt: Doubt


class Expected(NamedTuple):
    """A play that the enemy may make, under one of the guesses."""

    chance: float
    exchange: Exchange
    play: Play

    def payoff(self, ours: Play) -> float:
        return self.chance * self.exchange.payoff(ours, self.play)


class Solution(NamedTuple):
    """All of our `plays`, the `mix` of them to make, and what the round is then worth."""

    plays: list[Play]
    mix: dict[Play, float]
    value: float
    expected: list[Expected]


class Outlook(NamedTuple):
    """What is kept of a solution. `reading` is what Insight would add, and `soaking` each extra."""

    mix: dict[Play, float]
    value: float
    reading: float
    soaking: list[float]


@dataclass(eq=False)
class Matchup:
    mine: Build
    seen: Build
    weights: CardWeights
    thrift: float

    def __post_init__(self) -> None:
        mine, weights = self.mine, self.weights
        peers = rank_of(mine.fighter) == rank_of(self.seen.fighter)
        equal = min(weights.equal if peers else weights.unequal, 1)
        chances = equal, 1 - equal
        doubts = _DOUBT if mine.state.rules.flag("speed.rolled") else _CERTAIN, _DOUBT
        self.guesses = [
            Guess(chance, Striker(mine, foe, weights), Striker(foe, mine, weights), doubt)
            for chance, foe, doubt in zip(chances, guesses(mine, self.seen), doubts, strict=True)
        ]
        builds = [mine, *(guess.theirs.build for guess in self.guesses)]
        # Past this many steps, one distance is like another except to projectiles.
        self.horizon = max(build.span for build in builds) + 1
        self._ranges = sorted({e.span for build in builds for e in build.layings if e.shoots})
        self.usual_blow = sum(g.chance * g.ours.usual_blow for g in self.guesses)
        self.usual_harm = sum(g.chance * g.theirs.usual_blow for g in self.guesses)
        self._outlooks: Memo[Situation, Outlook] = Memo(4000)
        self._dangers: Memo[Ground, float] = Memo(200)

    def ground(self, steps: int, yards: int, *, clear: bool = True) -> Ground:
        shot = next((span for span in self._ranges if span >= yards), FAR)
        return Ground(min(steps, self.horizon + self.mine.stride), shot, clear)

    def worth(self, swing: Swing, posture: Posture, left: int, dealt: int = 0) -> float:
        """Weigh one of our blows, whatever the enemy may be."""
        return sum(
            g.chance * g.ours.impact(swing, posture, left, dealt).worth for g in self.guesses
        )

    def stopping(self, swing: Swing, posture: Posture, left: int, dealt: int = 0) -> float:
        """Return the chance that one of our blows takes the enemy's action, or their move."""
        impacts = ((g.chance, g.ours.impact(swing, posture, left, dealt)) for g in self.guesses)
        return sum(chance * (impact.stops + impact.pushes) for chance, impact in impacts)

    def danger(self, ground: Ground) -> float:
        """Weigh the hardest blow that the enemy could land across this ground."""
        if (found := self._dangers.get(ground)) is None:
            found = 0.0
            for guess in self.guesses:
                corner = Corner(guess.theirs, Means(), Means(), ground)
                landing = filter(corner.reaches, guess.theirs.build.layings)
                blows = (guess.theirs.impact(Swing(e.card), OPEN, PLENTY).worth for e in landing)
                found += guess.chance * max(blows, default=0)
            self._dangers.keep(ground, found)
        return found

    @cached_property
    def _willpower_price(self) -> float:
        """Price a Willpower by its best use, against an enemy at close quarters who has none."""
        points, chi = max(self.mine.dearest("willpower"), 1), self.mine.dearest("chi")
        poor = Means(chi=chi, chi_price=self.weights.chi)
        blind = self._solved(Situation(self.ground(1, 1), poor), poor, 0)
        rich = altered(blind.expected[0].exchange.me, means=poor._replace(willpower=points))
        best = max(sum(each.payoff(play) for each in blind.expected) for play in rich.plays())
        damage = self.mine.state.rules.number("willpower.successes")
        return max(self.weights.willpower * (best - blind.value) / points, damage)

    @cached_property
    def tempo(self) -> float:
        """Return what a point of Speed is worth, which is little unless a blow can stop a reply."""
        weights, mine = self.weights, self.mine
        prices = self._willpower_price, weights.chi
        means = Means(PLENTY, mine.dearest("willpower"), mine.dearest("chi"), *prices)
        slow, fast = (
            self._solved(Situation(self.ground(1, 1), means._replace(faster=more)), means, 0).value
            for more in (-2, 2)
        )
        return weights.speed * max(fast - slow, 0) / 4

    def prices(self, me: Fighter, foe: Fighter) -> tuple[float, float]:
        """Price a Willpower and a Chi. Points that the fight will leave unspent are cheap."""
        weights = self.weights
        lasting = (me, self.usual_harm), (foe, self.usual_blow)
        rounds = weights.length * min(health.left(each) / (blow + SLIGHT) for each, blow in lasting)
        points, on_cards = me.pools.get("willpower", 0), self.mine.dearest("willpower")
        willpower, chi = self._willpower_price, weights.chi
        # Each round can use the price of a card, and one more on its damage.
        if points > (rounds + 1) * on_cards:
            willpower = self.mine.state.rules.number("willpower.successes")
        if points > rounds * (on_cards + 1):
            willpower *= weights.spare
        chi *= weights.spare if me.pools.get("chi", 0) > rounds else 1
        return willpower * self.thrift, chi * self.thrift

    def outlook(self, situation: Situation) -> Outlook:
        if found := self._outlooks.get(situation):
            return found
        solution = self._solved(situation, situation.ours, self.tempo)
        reads = self.mine.fighter.sheet.traits["insight"] and solution.plays
        blind = reads and not (situation.read or situation.helpless)
        reading = self._reading(solution) if blind else 0
        soaking = [self._soaking(solution, extra) for extra in self.mine.extras]
        return self._outlooks.keep(
            situation, Outlook(solution.mix, solution.value, reading, soaking)
        )

    def _solved(self, now: Situation, like: Means, tempo: float) -> Solution:
        """Solve a round. The enemy's points are a secret, so they are taken to be `like` these.

        A reading rules out the guesses that it does not fit. If it fits none, less of it is used.
        """
        ours = now.ours
        theirs = Means(
            now.foe_left,
            like.willpower,
            max(like.chi, 1),
            like.willpower_price / self.thrift,
            like.chi_price / self.thrift,
            grabs_faster=now.foe_grabs_faster,
            down=now.foe_down or now.helpless,
        )
        rivals: list[tuple[float, Exchange, list[Play]]] = []
        for guess in self.guesses:
            build = guess.theirs.build
            foe = Corner(guess.theirs, theirs, ours, now.ground, self.weights.pull, tempo)
            me = Corner(guess.ours, ours, theirs, now.ground, self._pull(now), tempo)
            exchange = Exchange(
                me, foe, self.weights.care * now.mood.care, guess.doubt, now.friends
            )
            replies = [_idle(build)] if now.helpless else foe.plays()
            if not (replies := [each for each in replies if _fits(each.laying, now.read)]):
                continue
            chance, repeats = guess.chance, []
            if now.habit:
                repeats = _repeated(foe, replies, now.habit)
                sure = self.weights.repeating if now.habit.card else 1
                chance, share = chance * (1 - sure), chance * sure / len(repeats)
            # Only an equal knows our cards, and so can look for the best reply to them.
            if chance and guess is self.guesses[0]:
                rivals.append((chance, exchange, replies + self._primed(replies, build)))
            elif chance:
                usual = _hardest(foe, replies)
                rivals += [(chance / len(usual), exchange, [each]) for each in usual]
            rivals += [(share, altered(exchange, doubt=_CERTAIN), [each]) for each in repeats]
        if not rivals:
            return self._solved(now._replace(read=now.read[:-1]), like, tempo)
        me = rivals[0][1].me
        plays = me.plays(now.barred)
        if now.mood.eager and not (ours.alone and now.mood.wary):
            moves = [play for play in plays if not play.laying.blocks]
            plays = [play for play in plays if me.reaches(play.laying)] or moves or plays
        if not plays:
            return Solution([], {}, 0, [])
        mix = solve(len(plays), [_rival(*rival, plays) for rival in rivals])
        expected = [
            Expected(chance * share, exchange, replies[n])
            for (chance, exchange, replies), shares in zip(rivals, mix.theirs, strict=True)
            for n, share in shares.items()
        ]
        chosen = {plays[n]: share for n, share in mix.ours.items()}
        return Solution(plays, chosen, mix.value, expected)

    def _primed(self, plays: list[Play], build: Build) -> list[Play]:
        """Return the plays as they would be in the middle of a combo, which is a secret."""
        later = {key for combo in build.combos for key in combo.cards[1:]}
        more, cost = self.mine.state.rules.number("speed.combo"), self.weights.primed
        linked = (play for play in plays if play.laying.card.key in later)
        return [altered(play, speed=play.speed + more, gain=play.gain - cost) for play in linked]

    def _pull(self, now: Situation) -> float:
        """Return what a step nearer is worth, which is more under fire that has no answer."""
        yards, can_shoot = now.ground.yards, now.ours.chi or self.mine.fighter.held
        ours = self.mine.range if can_shoot else 0
        pull = now.mood.pull * self.weights.pull
        fire = sum(
            g.chance * g.theirs.usual_blow
            for g in self.guesses
            if g.theirs.build.range >= yards > ours
        )
        return pull + fire / max(self.mine.stride, 1) if pull >= 0 else pull

    def _reading(self, solution: Solution) -> float:
        """Weigh answering the enemy's card at less Speed against choosing blind."""
        rules, me, foe = self.mine.state.rules, self.mine.fighter, self.seen.fighter
        slower = rules.number("speed.insight")
        late = [altered(play, speed=play.speed + slower) for play in solution.plays]
        guile = "guile", pools.total(rolls.traits(foe, "manipulation", "subterfuge"))
        pool = rolls.pool(rules, me, "", rolls.traits(me, "perception", "insight"), at=guile)
        sees = pools.at_least(pool, _TELLING)
        best = [(each, max(map(each.payoff, late))) for each in solution.expected]
        # An equal who knows that they are read will keep to the card that is hardest to answer.
        equal = [pair for pair in best if pair[0].exchange is solution.expected[0].exchange]
        worst = min((value / each.chance for each, value in equal if each.chance), default=0)
        seeing = worst * self.guesses[0].chance + sum(value for _, value in best[len(equal) :])
        return sees * (seeing - solution.value) + (1 - sees) * slower * self.tempo

    def _soaking(self, solution: Solution, extra: Maneuver) -> float:
        """Weigh the harm that an extra card would save."""
        saved = 0.0
        for chance, exchange, theirs in solution.expected:
            if exchange.foe.reaches(theirs.laying):
                swing, striker = Swing(theirs.laying.card), exchange.foe.striker
                bare, tough = (
                    striker.impact(swing, Posture(soak=soak), exchange.me.means.left).worth
                    for soak in (0, extra.soak)
                )
                saved += chance * (bare - tough)
        return saved


def _rival(chance: float, exchange: Exchange, replies: list[Play], plays: list[Play]) -> Rival:
    return Rival(chance, len(replies), lambda i, j: exchange.payoff(plays[i], replies[j]))


def _repeated(foe: Corner, plays: list[Play], habit: Habit) -> list[Play]:
    """Return the enemy's last play, or for a card that is held over, the blows that it may be."""
    if habit.card:
        return [Play(foe.striker.build.laying_of(habit.card), habit.speed, (), 0)]
    nearest = min(abs(play.speed - habit.speed) for play in plays)
    alike = [play for play in plays if abs(play.speed - habit.speed) <= nearest + 0.5]
    return [altered(play, speed=habit.speed) for play in _hardest(foe, alike)]


def _hardest(foe: Corner, plays: list[Play]) -> list[Play]:
    """Return what somebody would play with no thought of our cards: a hard blow, or else a move."""
    plain = [play for play in plays if len(play.answers) == 1] or plays
    if blows := [play for play in plain if foe.reaches(play.laying)]:
        return nlargest(_HABITS, blows, key=lambda p: foe.impact(p.laying, OPEN.stance).worth)
    return [max(plain, key=lambda play: play.laying.card.move)]


def _idle(build: Build) -> Play:
    """Return the play of somebody who has no card, which is as good as a Block that comes last."""
    block = cards.card_for(build.state.rules, build.fighter, "block")
    return Play(Laying(block, -FAR), -FAR, (), 0)


def _fits(laying: Laying, read: tuple[str, ...]) -> bool:
    return not read or tuple(insight.answers(laying.card, len(read))) == read


@per_rules
def _matchups(rules: Rules) -> Memo[tuple[object, ...], Matchup]:
    return Memo(200)


def matchup(
    state: State, me: Fighter, foe: Fighter, weights: CardWeights, thrift: float
) -> Matchup:
    known = _matchups(state.rules)
    key = build_of(state, me), build_of(state, foe, roughly=True), weights, thrift
    return known.get(key) or known.keep(key, Matchup(*key))
