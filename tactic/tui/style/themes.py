"""The themes, as xterm's numbers. contrast.py mends an ink that its paper would swallow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tactic.core.record import record
from tactic.storage.preferences import ThemeName

# The papers that text is written on, named by their numbers in the dark theme.
PAPER, PANEL, BAR, PICKED = 233, 234, 236, 238


@record
class Side:
    """A figure wears `cloth`, and its shadows and name plate are `plate`.

    `inks` are for the side's names, out of 256 colours and out of 16.
    """

    cloth: int
    plate: int
    inks: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Theme:
    papers: Mapping[int, int]
    # Each role's ink out of 256 colours, and out of 16.
    inks: Mapping[str, tuple[int, int | None]]
    # Out of 16 colours. None is the terminal's own.
    plain_paper: int | None
    # The last four are yellow, white, black and pink, for sides that are named for them.
    sides: tuple[Side, ...]
    # The outline and the tint of cells that are lit in each tone.
    lights: Mapping[str, tuple[int, int]]
    # The colours of what is drawn over the map.
    marks: Mapping[str, int]
    # How many shades lighter than its art the ground is painted, and how much of its hue it loses.
    daylight: int = 0
    greyness: float = 0
    # The paint of ground that has not been seen.
    fog: str = "fog"

    def side(self, colour: int) -> Side:
        """Return a colour by its number in tui/style/side_colours.py."""
        return self.sides[colour]


DARK = Theme(
    papers={},
    inks={
        "text": (253, None),
        "strong": (231, None),
        "dim": (247, None),
        "off": (242, 8),
        "key": (221, 3),
        "good": (114, 2),
        "warn": (215, 3),
        "bad": (203, 9),
        "move": (157, 2),
        "run": (186, 3),
        "leap": (183, 13),
        "risk": (223, 3),
        "reach": (217, 9),
        "range": (217, 9),
        "far": (181, 5),
        "gain": (159, 14),
        "loss": (210, 9),
        "water": (117, 6),
        "tree": (114, 2),
    },
    plain_paper=None,
    sides=(
        Side(75, 25, (75, 14)),
        Side(203, 124, (210, 9)),
        Side(84, 28, (78, 10)),
        Side(177, 91, (213, 13)),
        Side(214, 130, (214, 11)),
        Side(80, 23, (80, 12)),
        Side(227, 142, (227, 3)),
        Side(255, 248, (255, 15)),
        Side(240, 16, (246, 8)),
        Side(218, 175, (218, 5)),
    ),
    lights={
        "move": (159, 109),
        "run": (229, 143),
        "leap": (183, 103),
        "risk": (214, 137),
        "reach": (203, 160),
        "range": (203, 124),
        "far": (181, 95),
        "gain": (123, 37),
        "loss": (210, 161),
    },
    marks={
        "cursor": 220,
        "path": 230,
        "active": 231,
        "shot": 216,
        "threat": 196,
        "ping": 201,
        "place": 222,
    },
)

LIGHT = Theme(
    papers={PAPER: 231, PANEL: 255, BAR: 254, PICKED: 153},
    inks={
        "text": (234, 0),
        "strong": (16, 0),
        "dim": (239, 0),
        "off": (244, 8),
        "key": (19, 4),
        "good": (22, 2),
        "warn": (94, 5),
        "bad": (124, 1),
        "move": (22, 2),
        "run": (58, 0),
        "leap": (54, 5),
        "risk": (52, 1),
        "reach": (88, 1),
        "range": (88, 1),
        "far": (89, 5),
        "gain": (24, 4),
        "loss": (124, 1),
        "water": (25, 4),
        "tree": (22, 2),
    },
    plain_paper=15,
    sides=(
        Side(33, 25, (26, 4)),
        Side(196, 124, (160, 1)),
        Side(40, 22, (22, 2)),
        Side(171, 91, (127, 5)),
        Side(208, 130, (94, 3)),
        Side(37, 23, (23, 6)),
        Side(227, 142, (100, 3)),
        Side(231, 248, (242, 8)),
        Side(239, 16, (16, 0)),
        Side(218, 175, (162, 13)),
    ),
    lights={
        "move": (27, 110),
        "run": (94, 229),
        "leap": (93, 141),
        "risk": (202, 215),
        "reach": (160, 203),
        "range": (160, 210),
        "far": (89, 181),
        "gain": (30, 51),
        "loss": (161, 211),
    },
    marks={**DARK.marks, "cursor": 226, "path": 231, "shot": 160},
    daylight=2,
    fog="mist",
)

# Blue against orange, and steps of lightness, since those survive every kind of colour blindness.
COLOUR_BLIND = replace(
    DARK,
    inks={
        **DARK.inks,
        "good": (117, 14),
        "warn": (222, 11),
        "bad": (208, 9),
        "move": (153, 6),
        "run": (230, 15),
        "leap": (189, 13),
        "risk": (215, 11),
    },
    sides=(
        Side(69, 26, (39, 14)),
        Side(202, 166, (208, 11)),
        Side(157, 121, (194, 15)),
        Side(144, 144, (144, 13)),
        Side(21, 18, (153, 12)),
        Side(226, 226, (220, 9)),
        *DARK.sides[6:],
    ),
    lights={
        **DARK.lights,
        "move": (75, 110),
        "run": (231, 250),
        "leap": (63, 19),
        "risk": (221, 178),
        "reach": (202, 130),
        "range": (202, 130),
    },
    marks={**DARK.marks, "threat": 202},
    greyness=0.45,
)

THEMES: dict[ThemeName, Theme] = {"dark": DARK, "light": LIGHT, "colour-blind": COLOUR_BLIND}
