"""Each row of the rules that has behaviour, as a record. A row is read when it is first wanted."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from tactic.core.engine.options import Takes
from tactic.core.engine.state import Status
from tactic.core.errors import BadInput
from tactic.core.record import record
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import as_key, spoken, titled
from tactic.effects import reading, worth
from tactic.effects.formulas import ALWAYS, Formula, Name, constant
from tactic.effects.inheritance import inherited, lineage
from tactic.effects.parts import LAST, Area, Definition, Duration, Effect, Limit, Outcome, Test
from tactic.effects.reading import under
from tactic.effects.vocabulary import Vocabulary
from tactic.rules.everyman.definitions import shorthand
from tactic.rules.everyman.definitions.names import ZONES, vocabulary

# The tables whose rows may have `effects`.
TABLES = ("kinds", "forms", "conditions", "powers", "everyone", "weapons", "armor")
# In place of a table: the effects that a power has whether or not it is in force.
ALWAYS_ON = "always"
_HOW_DEEP_WORTH_LOOKS = 2
# These last as long as their power does, unless they say.
_LASTING_OUTCOMES = ("apply", "compel", "zone", "summon")


@record
class Form:
    """`lineage` is its own key, and those of the forms that it is like."""

    key: str
    lineage: tuple[str, ...]
    steps: Formula
    steps_on_all_fours: Formula
    full_move: Formula | None
    leap_high: int
    leap_long: int
    bonuses: Mapping[str, int]
    shift_difficulty: int
    hands: bool


@record
class Kind:
    key: str
    name: str
    lineage: tuple[str, ...]
    forms: tuple[str, ...]
    health_pool: str

    @property
    def shifts(self) -> bool:
        return len(self.forms) > 1


@record
class Power:
    """`outcomes` are all that using it does, in order, with the start of its own effects."""

    key: str
    name: str
    text: str
    action: str
    costs: Mapping[str, Formula]
    test: Test | None
    resist: Test | None
    reach: Formula | None
    area: Area | None
    limit: Limit | None
    duration: Duration
    effects: tuple[Effect, ...]
    outcomes: tuple[Outcome, ...]
    always: tuple[Effect, ...]
    needs: Formula
    requires: Formula
    why: str
    only_on: Formula
    at_will: bool
    subtle: bool

    @property
    def narrated(self) -> bool:
        return not (self.effects or self.outcomes or self.always)

    @property
    def lasts(self) -> bool:
        return any(outcome.verb == LAST for outcome in self.outcomes)

    @property
    def is_for_the_ground(self) -> bool:
        """Say whether it only makes zones or summons, so that its cell need not have a fighter."""
        verbs = {outcome.verb for outcome in self.outcomes if outcome.to != "self"} - {"say"}
        return bool(verbs) and verbs <= {"zone", "summon"} and not self.resist

    @property
    def takes(self) -> Takes:
        """Say what the power is aimed at. A burst with no reach is centred on its user."""
        if self.area:
            return "cell" if self.reach or self.area.shape != "burst" else ""
        return "" if not self.reach else "cell" if self.is_for_the_ground else "fighter"


def name_of(rules: Rules, row: str, table: str = "powers") -> str:
    if name := rules.word(f"{table}.{row}.name", ""):
        return name
    if table in ("conditions", "weapons", "armor"):
        return spoken(row)
    return titled(row).replace(" Of ", " of ").replace(" The ", " the ")


@per_rules
def definition(rules: Rules, table: str, row: str) -> Definition:
    """Read the definition in one row of a table of the rules. Raises BadInput."""
    if table == ALWAYS_ON:
        return Definition(f"{table}.{row}", name_of(rules, row), power_named(rules, row).always)
    keys, words = inherited(rules, table, row), vocabulary(rules)
    with under("effects"):
        effects = reading.read_effects(keys.get("effects", ()), words)
    if table == "powers":
        effects += reading.read_effects(list(shorthand.effects_in(keys)), words)
    return Definition(f"{table}.{row}", name_of(rules, row, table), effects)


def _inside(keys: Mapping[str, Any], table: str) -> dict[str, Any]:
    prefix = f"{table}."
    return {key.removeprefix(prefix): keys[key] for key in keys if key.startswith(prefix)}


def _suits_a_form(asked: Name, words: Vocabulary) -> bool:
    term = words.terms.get(asked.name)
    return term is not None and term.personal and not term.changing


@per_rules
def form_named(rules: Rules, key: str) -> Form:
    keys, words = inherited(rules, "forms", key), vocabulary(rules)
    bonuses = {trait: keys[trait] for trait in ("strength", "dexterity", "stamina")}
    for column in ("steps", "steps_on_all_fours", "full_move"):
        for asked in reading.formula_at(keys, column, words).names:
            if not _suits_a_form(asked, words):
                fix = 'Give it an effect that modifies "steps".'
                raise BadInput(f"{column}: A form's steps cannot depend on {asked.name}. {fix}")
    return Form(
        key,
        lineage(rules, "forms", key),
        reading.formula_at(keys, "steps", words),
        reading.formula_at(keys, "steps_on_all_fours", words, constant(0)),
        reading.formula_at(keys, "full_move", words) if keys.get("full_move") else None,
        keys["leap_high"],
        keys["leap_long"],
        bonuses,
        keys["shift_difficulty"],
        keys["hands"],
    )


@per_rules
def kind_named(rules: Rules, key: str) -> Kind:
    keys, name = inherited(rules, "kinds", key), name_of(rules, key, "kinds")
    return Kind(key, name, lineage(rules, "kinds", key), keys["forms"], keys.get("health_pool", ""))


def _costs(keys: Mapping[str, Any], rules: Rules) -> dict[str, Formula]:
    words, costs = vocabulary(rules), _inside(keys, "costs")
    if keys.get("cost"):
        costs = {keys.get("pool", "willpower"): keys["cost"], **costs}
    with under("costs"):
        return {words.choose("pool", p): reading.formula_at(costs, p, words) for p in costs}


def _outcomes(keys: Mapping[str, Any], rules: Rules, duration: Duration) -> tuple[Outcome, ...]:
    words = vocabulary(rules)
    with under("do"):
        written = reading.read_outcomes(keys.get("do", ()), words)
    written = tuple(
        replace(each, duration=duration)
        if each.verb in _LASTING_OUTCOMES and each.duration == Duration()
        else each
        for each in written
    )
    lasts = keys.get("effects") or not shorthand.LASTING_KEYS.isdisjoint(keys)
    return (
        *reading.read_outcomes(list(shorthand.healing_in(keys)), words),
        *([Outcome(LAST, duration=duration)] if lasts else []),
        *written,
        *reading.read_outcomes(list(shorthand.outcomes_in(keys)), words),
    )


@per_rules
def power_named(rules: Rules, key: str) -> Power:
    """Read the power with this key from the rules. Raises BadInput."""
    keys, words = inherited(rules, "powers", key), vocabulary(rules)
    duration = reading.read_duration(keys, words)
    with under("resist"):
        resist = reading.read_test(_inside(keys, "resist"), words)
        if resist is None and "resist.difficulty" in keys:
            raise BadInput('Say what is rolled, as in roll = ["willpower"].')
    with under("area"):
        area = reading.read_area(written, words) if (written := _inside(keys, "area")) else None
    with under("always"):
        always = reading.read_effects(keys.get("always", ()), words)
    return Power(
        key,
        name_of(rules, key),
        keys.get("text", ""),
        keys["action"],
        _costs(keys, rules),
        reading.read_test(keys, words),
        resist,
        reading.formula_at(keys, "reach", words) if keys.get("reach") else None,
        area,
        reading.read_limit(keys.get("limit", "")),
        duration,
        definition(rules, "powers", key).effects,
        _outcomes(keys, rules, duration),
        always,
        reading.formula_at(keys, "needs", words),
        reading.formula_at(keys, "requires", words, ALWAYS),
        keys.get("why", ""),
        reading.formula_at(keys, "only_on", words, ALWAYS),
        keys.get("at_will", False),
        keys.get("subtle", False),
    )


def price_of_triggers(rules: Rules, definition_key: str) -> Mapping[str, Formula]:
    """Return what each firing of a definition's triggers costs: a passive power's `costs`."""
    table, _, row = definition_key.partition(".")
    power = power_named(rules, row) if table == "powers" else None
    return power.costs if power and power.action == "passive" else {}


def worth_of(rules: Rules, name: str, depth: int = _HOW_DEEP_WORTH_LOOKS) -> float:
    """Estimate what a condition or a power in force is worth to its bearer, in health levels."""
    if not depth:
        return 0
    name = ZONES.get(name, name)
    table = "conditions" if name in rules.rows("conditions") else "powers"
    effects = definition(rules, table, name).effects
    # Whatever ends itself is not worthless for that.
    return worth.effects_worth(effects, lambda n: 0 if n == name else worth_of(rules, n, depth - 1))


@per_rules
def is_hostile(rules: Rules, key: str) -> bool:
    """Say whether a power is for enemies. Unless its row says, that depends on what it does."""
    keys, power = inherited(rules, "powers", key), power_named(rules, key)
    if "hostile" in keys:
        return bool(keys["hostile"])
    if power.resist or (power.area and power.area.hits == "enemies"):
        return True
    if not ((power.reach or power.area) and (keys.get("do") or keys.get("effects"))):
        return False
    lookup = partial(worth_of, rules)
    given = (outcome for outcome in power.outcomes if outcome.to != "self")
    return (
        worth.effects_worth(power.effects, lookup)
        + sum(worth.outcome_worth(outcome, lookup) for outcome in given)
        < 0
    )


@per_rules
def markable_conditions(rules: Rules) -> tuple[str, ...]:
    """List the conditions that a sheet or the Storyteller can give, as they are spoken."""
    rows = rules.rows("conditions")
    return tuple(spoken(row) for row in rows if not rules.flag(f"conditions.{row}.given_by_rules"))


def condition_key(rules: Rules, status: Status, key: str) -> Any:
    """Read a key of a condition's row, or None. A label or a power in force has no such row."""
    row = as_key(status.name)
    if status.power or row not in rules.rows("conditions"):
        return None
    return inherited(rules, "conditions", row).get(key)
