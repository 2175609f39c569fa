"""What happened, as frames. Each is an ordinary scene, so the board repaints only what differs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tactic.core import record
from tactic.core.engine.events import Event
from tactic.core.engine.options import Light
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.core.words import as_key
from tactic.seat.log_entries import defended
from tactic.table.live import pacing
from tactic.tui.board.marks import NO_TRAIL, Trail, leap_height, shot
from tactic.tui.board.painted.figures import weapon_of
from tactic.tui.board.scene import Caption, CardShown, HandShown, HandsShown, Pose, Scene
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets.dice_tray import CANCELLED, LANDED, TUMBLING, Throw

# No screen is asked for more frames than this in a second.
_FRAME_RATE = 25
_HIGHEST_ARC = 2
# A blow from further off than this is drawn as a shot.
_LONGEST_LUNGE = 3
_ON_A_CARD = ("Speed", "Damage", "Move", "Cost")
_AGES = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Frame:
    seconds: float
    scene: Scene
    path: Trail = NO_TRAIL
    banner: str = ""
    dice: tuple[Throw, ...] = ()


def _sides_of_both(before: View, after: View) -> list[str]:
    """Return the sides of both views, since a whole side may have left sight or the fight."""
    sides = list(after.sides)
    for place, side in enumerate(before.sides):
        if side not in sides and place < len(sides) and not sides[place]:
            sides[place] = side
        elif side not in sides:
            sides.append(side)
    return sides


class _Stage:
    """Everybody stands as they did before, until an event about them has been shown."""

    def __init__(self, before: View, after: View) -> None:
        self.after, self.grid = after, after.known.board.grid
        self.cast = {**after.known.fighters, **before.known.fighters}
        self.sides = _sides_of_both(before, after)
        self.actor = ""
        self.dice: tuple[Throw, ...] = ()
        # The defence that each fighter has announced, and those that have come to a roll.
        self.defences: dict[str, str] = {}
        self.defended: dict[str, str] = {}

    def catch_up(self, name: str) -> None:
        """Bring a fighter up to date in all but their place, which only their moves change."""
        if name in self.after.known.fighters:
            now = self.after.known.fighters[name]
            self.cast[name] = record.replace(now, at=self.cast[name].at, gone=self.cast[name].gone)

    def put(self, name: str, cell: int) -> None:
        # Whoever is last is drawn on top.
        self.cast[name] = record.replace(self.cast.pop(name), at=cell)

    def frame(
        self,
        lights: Mapping[int, Light] | None = None,
        path: Trail = NO_TRAIL,
        banner: str = "",
        poses: Mapping[str, Pose] | None = None,
        captions: tuple[Caption, ...] = (),
        placard: HandsShown | CardShown | None = None,
    ) -> Frame:
        known = record.replace(self.after.known, fighters=dict(self.cast), stack=())
        view = View(self.after.seat, known, (), self.sides, self.after.sighted)
        names = tuple(self.after.known.fighters)
        scene = Scene(
            view,
            self.actor,
            lights or {},
            names=names,
            poses=poses or {},
            captions=captions,
            placard=placard,
        )
        return Frame(0, scene, path, banner, self.dice)

    def role_of(self, name: str) -> str:
        """Return the ink of a fighter's side. The table, which has no name, is plain."""
        if name not in self.cast:
            return "strong"
        return role_in(
            View(self.after.seat, self.after.known, (), self.sides), self.cast[name].side
        )

    def ring(self, fighter: Fighter, yards: int, tone: str) -> dict[int, Light]:
        taken = {other.at for other in self.cast.values() if not other.gone}
        around = (c for c in self.grid.within(fighter.at, yards) if c not in taken)
        return {c: Light(tone) for c in around if self.grid.distance(c, fighter.at) == yards}


def _walk(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    name, cells = fighter.name, (fighter.at, *map(stage.grid.cell, event.data["path"]))
    if len(cells) == 2:
        # One step needs no following, and is shown at once.
        stage.put(name, cells[1])
        return
    for step, (start, end) in enumerate(pairwise(cells), 1):
        behind = Trail("walk", cells[:step], fighter.at, start)
        # Stairs may come out anywhere, and there is no halfway.
        halfway = 0.5 * (stage.grid.distance(start, end) == 1)
        yield stage.frame(path=behind, poses={name: Pose(start, end, halfway, lifted=0.1)})
        stage.put(name, end)
        if end != cells[-1]:
            yield stage.frame(path=behind, poses={name: Pose(start, end, 1)})


def _leap(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    """Yield the frames of a leap. A figure follows its arc, and a token the nearest cells to it."""
    grid, line = stage.grid, tuple(map(stage.grid.cell, event.data["line"]))
    end = stage.after.known.fighters.get(fighter.name, fighter).at
    line = line[: line.index(end)] if end in line else line
    (east, south), (east_end, south_end) = grid.centre(fighter.at), grid.centre(end)
    sideways = abs(south_end - south) > abs(east_end - east)
    highest, steps = leap_height(grid.distance(fighter.at, end)), 2 * len(line) + 2
    for step in range(1, steps):
        along, passed = step / steps, line[: (step + 1) // 2]
        if passed:
            rise = min(max(round(len(line) * 2 * along * (1 - along)), 1), _HIGHEST_ARC)
            row, column = divmod(passed[-1], grid.width)
            stage.put(
                fighter.name, grid.clamp(column - rise * sideways, row - rise * (not sideways))
            )
        pose = Pose(fighter.at, end, along, 4 * highest * along * (1 - along))
        yield stage.frame(path=Trail("leap", passed, fighter.at, end), poses={fighter.name: pose})
    stage.put(fighter.name, end)
    landed = stage.ring(stage.cast[fighter.name], 1, "leap")
    yield stage.frame(landed, Trail("leap", line, fighter.at, end))


def _shift(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    for yards in (1, 2, 3):
        yield stage.frame(stage.ring(fighter, yards, "gain"))
        stage.catch_up(fighter.name)


def _attack(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    """Yield the frames of a lunge, or of the line and the recoil of a shot."""
    if not (target := stage.cast.get(event.data.get("target", ""))):
        return
    state, yards = stage.after.known, max(stage.grid.distance(fighter.at, target.at), 1)
    weapon, aimed = weapon_of(state, fighter), {target.at: Light("reach")}
    shoots = yards > _LONGEST_LUNGE or bool(weapon and weapon.shoots)
    # How many yards the attacker leans towards the target in each frame.
    leans = (0, -0.2, -0.1, 0) if shoots else (-0.15, 0.25, yards - 0.4, 0.3, 0)
    for lean in leans:
        pose = Pose(fighter.at, target.at, lean / yards)
        yield stage.frame(aimed, shot(state, fighter.at, target.at), poses={fighter.name: pose})


def _floating(stage: _Stage, fighter: Fighter, text: str) -> Iterator[Frame]:
    for age in _AGES:
        yield stage.frame(captions=(Caption(fighter.at, text, "far", age),))


def _damage(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    if not (levels := event.data["levels"]):
        yield from _floating(stage, fighter, "unharmed")
        return
    for age in _AGES:
        poses = {fighter.name: Pose(fighter.at, fighter.at, struck=age < 0.5)}
        lights = stage.ring(fighter, 1, "reach") if levels > 2 and age < 0.5 else {}
        if age >= 0.5:
            stage.catch_up(fighter.name)
        caption = Caption(fighter.at, f"-{levels}", "loss", age)
        yield stage.frame(lights, poses=poses, captions=(caption,))


def _miss(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    if target := stage.cast.get(event.data.get("target", "")):
        defence = stage.defended.pop(target.name, "")
        yield from _floating(stage, target, defended(defence))


def _roll(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    if fighter.name in stage.defences:
        stage.defended[fighter.name] = stage.defences.pop(fighter.name)
    earlier = stage.dice[-1:]
    last = CANCELLED if event.data.get("cancelled") else LANDED
    for phase in (TUMBLING, LANDED, last, last) if event.data["dice"] else ():
        stage.dice = (*earlier, Throw(event, phase))
        yield stage.frame()


def _throw(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    other, result = event.data.get("target", ""), event.data["result"]
    (ours, theirs), won, lost = event.data["hands"], result == "won", result == "lost"
    shown = HandsShown(
        fighter.at,
        HandShown(fighter.name, stage.role_of(fighter.name), ours, won, lost),
        HandShown(other or "The table", stage.role_of(other), theirs, lost, won),
    )
    yield stage.frame(placard=shown)


def _card(stage: _Stage, event: Event, fighter: Fighter) -> Iterator[Frame]:
    """Yield a card with its printed modifiers. What a sheet adds to them stays secret."""
    state, key = stage.after.known, as_key(event.data["card"])
    printed = ruleset_of(state).chart_row(state.rules, "maneuvers", key).columns
    figures = tuple((title, str(printed[title])) for title in _ON_A_CARD if printed.get(title))
    role = stage.role_of(fighter.name)
    yield stage.frame(
        placard=CardShown(fighter.at, fighter.name, role, event.data["card"], figures)
    )


_SHOWS = {
    "throw": _throw,
    "card": _card,
    "move": _walk,
    "shove": _walk,
    "leap": _leap,
    "shift": _shift,
    "attack": _attack,
    "damage": _damage,
    "miss": _miss,
    "roll": _roll,
}


def _shown(stage: _Stage, event: Event) -> list[Frame]:
    if event.type == "round" and event.data["round"]:
        stage.dice = ()
        return [stage.frame(banner=event.data["name"].upper())]
    if event.type == "attack":
        stage.defences, stage.defended = {}, {}
    elif event.type == "defence":
        stage.defences[event.data.get("who", "")] = event.data.get("defence", "")
    fighter, show = stage.cast.get(event.data.get("who", "")), _SHOWS.get(event.type)
    if fighter is None or show is None or event.minor:
        return []
    if event.type in ("move", "leap", "attack", "shift"):
        stage.actor = fighter.name
    return list(show(stage, event, fighter))


def frames(before: View, after: View, events: Sequence[Event]) -> list[Frame]:
    """Build the frames that animate the events between two views.

    They take no longer in all than the table waits.
    """
    if before.known.board.grid != after.known.board.grid:
        return []
    stage = _Stage(before, after)
    found: list[Frame] = []
    whole = sum(map(pacing.seconds, events))
    share = pacing.beat(events) / whole if whole else 0
    for event in events:
        shown, seconds = _shown(stage, event), pacing.seconds(event) * share
        # The last is kept, and enough of the rest to fill the time.
        shown = shown[:: -max(round(len(shown) / max(seconds * _FRAME_RATE, 1)), 1)][::-1]
        found += (replace(frame, seconds=seconds / len(shown)) for frame in shown)
    return found
