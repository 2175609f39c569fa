"""The few things that a visitor is offered at a prompt, the advised one first.

Each is one of the prompt's own options, with the rules' own preview.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tactic.bots.orders import approach
from tactic.core import record
from tactic.core.engine.options import Aim, Command, Light, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.words import count, percent, titled
from tactic.seat.menu import PromptMenu
from tactic.seat.odds import Odds
from tactic.seat.plain_words import plain_form
from tactic.seat.prospects import Forecaster, Prospect
from tactic.seat.risks import warning_of

MOST = 4
MOVE, SHIFT, LEAP, CLAW, RAGE, DEFEND = LESSONS = (
    "Move",
    "Shift",
    "Leap",
    "Claw",
    "Rage",
    "Defend",
)
_SHAPES = ("hispo", "crinos", "lupus")
# Those that need no aiming, in the order that they are worth offering.
_PLAIN = {
    ("ignore", "stun"): ("Shake off the stun", "It costs 1 Rage, and you can fight again."),
    ("climb", ""): ("Climb up", "You are hanging from the edge. This takes your move."),
    ("stand", ""): ("Get up", "This takes your move."),
    ("escape", ""): ("Break free", "Your strength against his."),
    ("remain", ""): ("Refuse to fall", "Roll your Rage to heal, and fight on in a frenzy."),
    ("collapse", ""): ("Stay down", "The fight is lost."),
}
_DEFENCES = {"dodge": "Dodge", "block": "Block it", "parry": "Parry", "take": "Take the blow"}


@dataclass(frozen=True)
class Choice:
    """With an `aim`, a click on a lit cell sends the same option there instead.

    One that is `at_him` strikes the enemy, or gets nearer to them.
    """

    label: str
    says: str
    command: Command | None = None
    lesson: str = ""
    lights: Mapping[int, Light] = field(default_factory=dict)
    path: tuple[int, ...] = ()
    aim: Aim | None = None
    at_him: bool = False
    # A word that `says` explains.
    term: str = ""


def _aimed(
    view: View, prompt: Prompt, option: Option, cell: int, label: str, lesson: str = ""
) -> Choice:
    menu = PromptMenu(view, prompt)
    aim, (command, preview) = menu.aim(option), menu.at(option, cell)
    prospect = Forecaster(view, prompt).of_aim(option, cell) if preview.forecast else None
    says = (
        _chances(prospect) if prospect else _plainly(view, prompt, option, cell, len(preview.path))
    )
    return Choice(
        label,
        f"{says} {warning_of(view.known, prompt.who, preview)}".strip(),
        command,
        lesson,
        aim.lights(),
        preview.path or (cell,),
        aim,
    )


def _plainly(view: View, prompt: Prompt, option: Option, cell: int, cells: int) -> str:
    state = view.known
    if option.verb != "leap":
        return f"{count(cells, 'step')}. You can walk to any lit cell: a click on one goes there."
    lands = percent(ruleset_of(state).leap_chance(state, state.fighters[prompt.who], cell))
    return f"{lands} to land on your feet. That is the exact chance, for these dice."


def _odds(odds: Odds, hits: str) -> str:
    return f"{hits} {odds.hit} of the time, for {odds.wounds or 'no'} wounds on average."


def _chances(attack: Prospect) -> str:
    """Give the odds against no defence. He never makes one, but a real enemy will, so say so."""
    could_defend = len(attack.rows) > 1
    return _odds(attack.rows[-1], "He will not defend, so you hit" if could_defend else "You hit")


def pointed_at(view: View, prompt: Prompt, offered: Sequence[Choice], cell: int) -> Choice | None:
    """Return the choice that a click on a cell would make, if any.

    The first that is `offered` is the one whose lights show.
    """
    choice = offered[0]
    if any(f.at == cell and f.name != prompt.who for f in view.known.fighters.values()):
        return next((other for other in offered if other.at_him), None)
    if choice.aim and choice.command and cell in choice.aim.targets():
        option = next(
            o for o in prompt.enabled(choice.command.verb) if o.choice == choice.command.choice
        )
        return _aimed(view, prompt, option, cell, choice.label, choice.lesson)
    # A shape's lights look as inviting as a move's, and taking the shape is the way there.
    return choice if not choice.aim and cell in choice.lights else None


def _strikes(view: View, prompt: Prompt, foe: Fighter) -> Iterator[Choice]:
    labels = {"claws": "Claw him", "bite": "Bite him", "punch": "Punch him"}
    for option in prompt.enabled("attack"):
        if option.choice in labels and foe.at in prompt.aim(option).targets():
            yield _aimed(
                view,
                prompt,
                option,
                foe.at,
                labels[option.choice],
                CLAW * (option.choice != "punch"),
            )


def _shifts(view: View, prompt: Prompt, me: Fighter) -> Iterator[Choice]:
    """Yield a choice for each form that the fighter can shift to.

    Each lights where that form could get to, with the new cells picked out.
    """
    state, game = view.known, ruleset_of(view.known)
    now = game.reach(state, me)
    for form in _SHAPES:
        label, name = f"Become a {plain_form(state.rules, form)}", titled(form)
        command = prompt.first("shift", f"{form} by rage") or prompt.first(
            "shift", f"{form} by action"
        )
        if command is None:
            continue
        shaped = record.replace(me, form=form)
        reach, pace = game.reach(state, shaped), game.pace(state, shaped)
        lights = {cell: Light("gain", "+") for cell in (*reach.move, *reach.leap)}
        lights |= {cell: Light("move") for cell in (*now.move, *now.leap) if cell in lights}
        was, price = (
            game.pace(state, me),
            "1 Rage" if command.choice.endswith("rage") else "your turn",
        )
        says = (
            f"This shape is called {name}. Steps go from {was.steps} to {pace.steps}, and leaps "
            f"from {was.leap} cells to {pace.leap}: the lit cells are then in reach. "
            f"It costs {price}."
        )
        yield Choice(label, says, command, SHIFT, lights, term=name)


def _ways(view: View, prompt: Prompt, me: Fighter, foe: Fighter) -> Iterator[Choice]:
    """Yield ways towards the enemy: on foot if that gets there, or else by a leap, or part way."""
    distance = view.known.board.grid.distance
    yards, moves = distance(me.at, foe.at), prompt.enabled("move")
    if yards <= 1:
        return
    if moves and (cell := approach(view, prompt, foe.at)) is not None:
        yield _aimed(view, prompt, moves[0], cell, "Close in", MOVE)
        return
    walks = prompt.aim(moves[0]).targets() if moves else []
    nearest = min(
        walks, key=lambda cell: (distance(cell, foe.at), distance(cell, me.at)), default=me.at
    )
    for option in prompt.enabled("leap"):
        cells = [
            cell
            for cell in prompt.aim(option).targets()
            if distance(cell, foe.at) < distance(nearest, foe.at)
        ]
        if cells:
            best = min(cells, key=lambda cell: (distance(cell, foe.at), distance(cell, me.at)))
            yield _aimed(view, prompt, option, best, "Leap the gap", LEAP)
    if distance(nearest, foe.at) < yards:
        yield _aimed(view, prompt, moves[0], nearest, "Walk towards him", MOVE)


def _retreat(view: View, prompt: Prompt, me: Fighter, foe: Fighter) -> Iterator[Choice]:
    distance = view.known.board.grid.distance
    for option in prompt.enabled("move"):
        far = max(
            prompt.aim(option).targets(), key=lambda cell: distance(cell, foe.at), default=me.at
        )
        if distance(far, foe.at) > distance(me.at, foe.at):
            yield _aimed(view, prompt, option, far, "Back away", MOVE)


def _on_a_turn(
    view: View, prompt: Prompt, me: Fighter, foe: Fighter, learned: Collection[str]
) -> list[Choice]:
    strikes, ways = (
        [replace(choice, at_him=True) for choice in found]
        for found in (_strikes(view, prompt, foe), _ways(view, prompt, me, foe))
    )
    shifts = list(_shifts(view, prompt, me)) if me.form not in _SHAPES else []
    if shifts and MOVE not in learned and not strikes:
        return [*ways[:1], shifts[0], *_retreat(view, prompt, me, foe)]
    leaves = _retreat(view, prompt, me, foe) if strikes else ()
    return [*shifts[: 1 if strikes else 3], *strikes, *ways, *leaves]


def _rages(prompt: Prompt) -> Iterator[Choice]:
    for turns in (2, 1, 0):
        if command := prompt.first("rage", str(turns)):
            label = f"Spend {turns} Rage" if turns else "Keep your Rage"
            says = (
                f"You act {turns + 1} times before the next choice like this."
                if turns
                else "You act once."
            )
            yield Choice(label, says, command, RAGE * bool(turns))


def _defences(view: View, prompt: Prompt) -> list[Choice]:
    found, forecaster = [], Forecaster(view, prompt)
    for verb, label in _DEFENCES.items():
        for option in prompt.enabled(verb):
            if prospect := forecaster.of_answer(option):
                odds, lesson = prospect.rows[prospect.lead], DEFEND * (verb != "take")
                choice = Choice(label, _odds(odds, "He hits"), prompt.answer(option), lesson)
                found.append((odds.last.mean, choice))
    return [choice for _, choice in sorted(found, key=lambda pair: pair[0])]


def choices_at(view: View, prompt: Prompt, foe: Fighter, learned: Collection[str]) -> list[Choice]:
    """List at most MOST choices to offer at a prompt.

    A turn can always be ended, unless the rules forbid it.
    """
    me = view.known.fighters[prompt.who]
    found = [
        Choice(*words, command) for key, words in _PLAIN.items() if (command := prompt.first(*key))
    ]
    found += [*_rages(prompt), *_defences(view, prompt)]
    end = prompt.first("end")
    if prompt.kind == "turn":
        with suppress(Refused):
            found += _on_a_turn(view, prompt, me, foe, learned)
    if end:
        return [*found[: MOST - 1], Choice("End your turn", "Then it is his.", end)]
    return found[:MOST] or [Choice("Go on", prompt.tip or prompt.text, prompt.default)]
