"""Seeded house rules, powers and rulings, for the tests of what must hold whatever is played."""

from tactic.rules import RULESETS
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.changes import Change


def _value(random, book, key):
    about, usual = book.about(key), book.defaults.values.get(key)
    choices = book.choices(key, book.defaults)

    def one():
        if choices:
            return random.choice(choices)
        low, high = about.limits
        return min(max(random.choice([low, 0, 1, 2, 3, 5, 9, 20]), low), high)

    if about.holds is bool:
        return random.random() < 0.5
    if not (choices or about.limits):
        # A number is a formula, and will do as any other text too.
        return usual or "1"
    if about.holds is not tuple:
        return one()
    if choices:
        return random.sample(choices, min(random.randrange(3), len(choices)))
    return [one() for _ in range(random.choice([1, len(usual), len(usual)]))]


def _flat(book, keys):
    """Leave out the keys that hold tables, or that would make a row something else."""
    skipped = ("like", "limit", "draw_after")
    known = ((key, book.about(key)) for key in keys if key.rpartition(".")[2] not in skipped)
    return [
        key for key, about in known if about and about.holds is not dict and not about.facts.fixed
    ]


def house_rules(random, ruleset, number, fighters=()):
    """Changes to keys of all kinds, and more often to the rows that these fighters use."""
    book = catalogue(RULESETS[ruleset])
    used = {"jab", "block", "movement", "punch", "claws", "bite"}
    for fighter in fighters:
        used |= {fighter.form, *fighter.gear, *fighter.sheet.knows}
    keys = [key for key in book.defaults.values if key.split(".")[0] not in book.tables]
    keys += [
        f"{table}.{row}.{column}"
        for table, rows in book.tables.items()
        for row in rows
        if row in used
        for column in book.columns(table)
    ]
    return [
        Change(key, _value(random, book, key), "test")
        for key in random.sample(_flat(book, keys), number)
    ]


def power(random, ruleset, name):
    """A new row with an action and up to four other keys, so that many do little or nothing."""
    book = catalogue(RULESETS[ruleset])
    row = f"powers.{name}."
    columns = _flat(book, [row + column for column in book.columns("powers") if column != "name"])
    chosen = {row + "action", *random.sample(columns, random.randrange(5))}
    chosen |= {row + "reach", row + "hostile"} if random.random() < 0.3 else set()
    changes = [Change(key, _value(random, book, key), "test") for key in sorted(chosen)]
    # A row is never dropped, so it has no empty list, which some keys refuse.
    return [change for change in changes if change.value != []]


def ruling(random, state):
    """A line that a Storyteller might type. Some are refused."""
    name, other = random.choice(list(state.fighters)), random.choice(list(state.fighters))
    board = state.board
    cell = board.grid.name(random.randrange(len(board.map.terrain)))
    return random.choice(
        [
            f"hide {name}",
            f"hide {name}",
            f"reveal {name}",
            f"place {name} {cell}",
            f"place {name} {board.grid.name(state.fighters[other].at)}",
            f"mark {name} {random.choice(state.ruleset.conditions(state.rules))} for 1",
            f"set {name} willpower 2",
            f"set {name} initiative 9",
            f"roll willpower for {name}",
            f"modify {name} +1 dice",
            f"all {state.fighters[name].side} attack {other}",
            f"orders {name} {random.choice(state.ruleset.topics)} always",
            f"add {name} at {cell} hidden for {state.fighters[name].side}",
            f"add {name} at {cell} for {state.fighters[other].side}",
            f"challenge {name} against {other} mental",
            f"static {name} physical at 6",
            f"frenzy {name}",
            f"realdice {name}",
            f"remove {name}",
            "change attack 3",
            "change damage 1",
            random.choice(["fog on", "fog on", "fog off"]),
        ]
    )
