"""The Storyteller's hand: the rulings that mean the same in every ruleset."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from tactic.core import schedule
from tactic.core.board import HEIGHT_DIGITS, Board
from tactic.core.errors import BadInput, Refused, unknown
from tactic.core.events import Event
from tactic.core.orders import ORDERS, WHO, groups
from tactic.core.real_dice import read_faces
from tactic.core.record import replace
from tactic.core.rulebook import Rules, Value
from tactic.core.ruleset import Entry
from tactic.core.rulings import CELL, FIGHTER, Field, Ruling, log_ruling, numbers, within, words
from tactic.core.state import Effect, Result, State
from tactic.core.steps import Play
from tactic.core.words import as_key, count, spoken

MOST_TRAIT = 99
LONGEST_CONDITION = 40


def end_fight(play: Play, winner: str | None, text: str) -> None:
    """The stack is kept, in case the Storyteller keeps the fight going."""
    play.state = replace(play.state, result=Result(winner, text), endless=False)
    play.events.append(Event("end", text, {"winner": winner}))
    if afterword := play.state.ruleset.afterword:
        play.events.append(Event("note", afterword, audience=()))


def rulings_for(state: State) -> dict[str, Ruling]:
    return {ruling.verb: ruling for ruling in (*ORDERS, *_RULINGS, *state.ruleset.rulings)}


def _place(play: Play, name: str, where: str) -> None:
    fighter, cell = play[name], play.state.board.grid.cell(where)
    other = play.state.occupant(cell)
    if other and other.name != name:
        if fighter.gone:
            raise Refused(f"{where} is taken by {other.name}. Place them elsewhere first.")
        play.put(replace(other, at=fighter.at))
        log_ruling(play, f"{other.name} is put at {play.state.board.grid.name(fighter.at)}.", other)
    # Whoever had left the board is back in the fight, if their wounds allow it.
    placed = replace(fighter, at=cell, gone=False, carrier="")
    play.put(play.state.ruleset.restored(play.rules, placed) if fighter.gone else placed)
    log_ruling(play, f"{name} is put at {where}.", fighter)


def _remove(play: Play, name: str) -> None:
    log_ruling(play, f"{name} is taken out of the fight.", play[name])
    play.remove(name)


def _hide(play: Play, name: str) -> None:
    log_ruling(play, f"{name} is hidden.", play.put(replace(play[name], hidden=True)))


def _reveal(play: Play, name: str) -> None:
    log_ruling(play, f"{name} is in plain sight.", play.reveal(play[name]))


def _entry(state: State, name: str) -> Entry:
    return state.ruleset.entry_of(state.rules, state.fighters[name])


def _keys(state: State, name: str) -> dict[str, str]:
    """What a Storyteller would say, to the sheet's key. Plain Rage is the pool, not the rating."""
    entry = _entry(state, name)
    pools = [key.removesuffix("_now") for key in entry.numbers if key.endswith("_now")]
    keys = {"initiative": ""}
    for key in (*entry.numbers, "side", *entry.words, *entry.lists):
        said = f"permanent {key}" if key in pools else key.removesuffix("_now")
        keys.setdefault(spoken(said), key)
    keys.pop("file", None)
    return (
        keys | {"fixed initiative": "initiative"} | {f"{pool} now": f"{pool}_now" for pool in pools}
    )


def _values(state: State, earlier: Sequence[str]) -> Sequence[str]:
    key = _keys(state, earlier[0])[earlier[1]]
    if key == "side":
        return state.sides
    if key in ("", "initiative", *_entry(state, earlier[0]).numbers):
        return [*map(str, range(21)), *["none"] * (key == "initiative")]
    return [spoken(word) for word in state.ruleset.choices_for(state.rules, key)]


def _number(said: str, value: str, now: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", value):
        raise BadInput(f'{said} should be a whole number, or +1 or -1, not "{value}".')
    return within(str(max(int(value) + now * (value[0] in "+-"), 0)), said, 0, MOST_TRAIT)


def _set(play: Play, name: str, said: str, value: str) -> None:
    fighter, key = play[name], _keys(play.state, name)[said]
    entry, value = _entry(play.state, name), value.removeprefix("= ")
    numbers = dict(entry.numbers)
    if key == "initiative" and value == "none":
        numbers.pop(key, None)
    elif key in ("", "initiative"):
        number = _number(said, value, play.state.schedule.counts.get(name, 0))
        schedule.reseat(play, name, number)
        numbers |= {key: number} if key else {}
        value = f"{number} from now on" if key else f"{number} for this {play.state.cycle_word}"
    elif key in numbers:
        numbers[key] = _number(said, value, numbers[key])
        value = str(numbers[key])
    elif key == "side":
        value = next((s for s in play.state.sides if s.casefold() == value.casefold()), value[:80])
        entry = replace(entry, side=value)
    elif key in entry.words:
        entry = replace(entry, words={**entry.words, key: "" if value == "none" else value})
    else:
        listed = tuple(word for word in value.split(",") if word.strip() not in ("", "none"))
        entry = replace(entry, lists={**entry.lists, key: listed})
    play.put(play.state.ruleset.amended(play.rules, fighter, replace(entry, numbers=numbers), key))
    log_ruling(play, f"{name}'s {said} is set to {value}.", fighter, secret=True)


def _mark(play: Play, name: str, typed: str, cycles: str) -> None:
    condition, known = spoken(as_key(typed)), play.state.ruleset.conditions
    if condition not in known and get_close_matches(condition, known, cutoff=0.7):
        raise unknown("condition", typed, known)
    if len(condition) > LONGEST_CONDITION:
        raise BadInput(f"A condition is at most {LONGEST_CONDITION} characters.")
    lasts = within(cycles, "number of cycles", 1, 999) if cycles else 0
    until = play.state.schedule.cycle + lasts - 1 if lasts else 0
    fighter = play.put(play[name].gaining(Effect(condition, until)))
    how_long = f" to the end of {play.state.cycle_word} {until}" if until else ""
    log_ruling(
        play,
        f"{name} is {condition}{how_long}{' (only a label)' * (condition not in known)}.",
        fighter,
    )


def _borne(state: State, earlier: Sequence[str]) -> list[str]:
    fighter = state.fighters[earlier[0]]
    return [name for name in (fighter.out, *(c.name for c in fighter.conditions)) if name]


def _clear(play: Play, name: str, condition: str) -> None:
    fighter = play[name].losing(condition)
    if condition == fighter.out:
        if fighter.gone:
            raise Refused(f'{name} has left the board. "place {name} CELL" brings them back.')
        fighter = replace(fighter, out="")
    log_ruling(play, f"{name} is no longer {condition}.", play.put(fighter))


def _terrains(state: State, earlier: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(terrain.name for terrain in state.board.legend.values()))


def _terrain(play: Play, where: str, name: str) -> None:
    board = play.state.board
    mark = next(mark for mark, terrain in board.legend.items() if terrain.name == name)
    play.state = replace(play.state, board=board.with_cell(board.grid.cell(where), mark=mark))
    log_ruling(play, f"{where} is now {name}.", at=where)


def _height(play: Play, where: str, yards: str) -> None:
    board, height = play.state.board, within(yards, "height", 0, len(HEIGHT_DIGITS) - 1)
    play.state = replace(play.state, board=board.with_cell(board.grid.cell(where), height=height))
    log_ruling(play, f"{where} is now {count(height, 'yard')} up.", at=where)


def change_rule(play: Play, values: Mapping[str, Value]) -> None:
    play.rules = Rules({**play.rules.values, **values})
    board = Board(play.state.board.map, play.rules)
    play.state = replace(play.state, rules=play.rules, board=board)


def _fog(play: Play, switch: str) -> None:
    change_rule(play, {"fog.on": switch == "on"})
    log_ruling(play, f"fog of war is {switch}.")


def _bot(play: Play, who: str, bot: bool = True) -> None:
    for name in groups(play.state)[who]:
        play.put(replace(play[name], bot=bot))
    log_ruling(play, f"{'a bot' if bot else 'a person'} plays {who}.", secret=True)


def _real_dice(play: Play, who: str, switch: str) -> None:
    for name in groups(play.state)[who]:
        play.put(replace(play[name], real_dice=switch != "off"))
    text = f"{'tactic rolls' if switch == 'off' else 'the table rolls its own dice'} for {who}."
    log_ruling(play, text, secret=True)


def _give_dice(play: Play, text: str) -> None:
    faces = read_faces(text)
    play.give_faces(faces)
    text = f"The next dice will be {' '.join(map(str, faces))}."
    play.events.append(Event("dice", text, {"faces": list(faces)}, audience=()))


def _finish(play: Play, winner: str) -> None:
    cycle = f"{play.state.cycle_word} {play.state.schedule.cycle}"
    if winner in play.state.sides:
        log_ruling(play, f"the fight ends in {cycle}.")
        end_fight(play, winner, f"Victory: {winner}.")
    else:
        log_ruling(play, "the fight is called off.")
        end_fight(play, None, f"A draw, in {cycle}.")


def _continue(play: Play) -> None:
    if not play.state.standing():
        raise Refused("Nobody is standing. Heal or add a fighter first.")
    play.state = replace(play.state, result=None, endless=True)
    log_ruling(play, "the fight goes on until it is finished by hand.")


_RULINGS = (
    Ruling(
        "place",
        "Place a token",
        "Put a fighter on any cell. Whoever is there swaps with them.",
        (FIGHTER, replace(CELL, joint="at")),
        _place,
    ),
    Ruling(
        "set",
        "Set a trait",
        "Set any key, such as lethal, rage, initiative, form or weapons. +1 and -1 count from now.",
        (
            FIGHTER,
            Field("choice", "key", lambda state, earlier: list(_keys(state, earlier[0]))),
            Field("text", "value", _values, "to"),
        ),
        _set,
    ),
    Ruling(
        "mark",
        "Add a condition",
        "Give a fighter a condition. One that the rules do not know is only a label.",
        (
            FIGHTER,
            Field("text", "condition", lambda state, earlier: state.ruleset.conditions),
            Field("number", "cycles", numbers(1, 9), "for", optional=True),
        ),
        _mark,
    ),
    Ruling(
        "clear",
        "Clear a condition",
        "End a condition, or bring back a fighter who is out.",
        (FIGHTER, Field("choice", "condition", _borne)),
        _clear,
    ),
    Ruling("remove", "Remove a fighter", "Take a fighter off the table.", (FIGHTER,), _remove),
    Ruling("hide", "Hide", "Hide a fighter from the other sides.", (FIGHTER,), _hide),
    Ruling("reveal", "Reveal", "Show a hidden fighter to everyone.", (FIGHTER,), _reveal),
    Ruling(
        "terrain",
        "Change terrain",
        "Change what is on a cell.",
        (CELL, Field("choice", "terrain", _terrains)),
        _terrain,
    ),
    Ruling(
        "height",
        "Change a height",
        "Set a cell's height in yards.",
        (CELL, Field("number", "yards", numbers(0, 12))),
        _height,
    ),
    Ruling(
        "fog",
        "Fog of war",
        "Each side sees only what is in its sight, and remembers the ground.",
        (Field("choice", "on or off", words("on", "off")),),
        _fog,
    ),
    Ruling("bot", "Give to a bot", "Let a bot play a fighter or a side.", (WHO,), _bot),
    Ruling(
        "human",
        "Take from a bot",
        "Take a fighter or a side back from the bot.",
        (WHO,),
        lambda play, who: _bot(play, who, bot=False),
        for_players=True,
    ),
    Ruling(
        "realdice",
        "Real dice",
        "Ask for the table's own dice at each of a fighter's rolls.",
        (WHO, Field("choice", "on or off", words("on", "off"), optional=True)),
        _real_dice,
    ),
    Ruling(
        "dice",
        "Give the next dice",
        "Give the faces of the next dice rolled.",
        (Field("text", "faces"),),
        _give_dice,
    ),
    Ruling(
        "finish",
        "End the fight",
        "End the fight now, with a winner or as a draw.",
        (Field("choice", "winner", lambda state, earlier: [*state.sides, "draw"], optional=True),),
        _finish,
    ),
    Ruling(
        "continue",
        "Keep it going",
        "Play on, even with one side left, until it is finished by hand.",
        (),
        _continue,
    ),
)
