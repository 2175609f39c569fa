"""What a painted board shows."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from tactic.core.engine.options import Light
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.view import Seat
from tactic.rules.everyman.tabletop.light import level_at
from tactic.storage import art
from tactic.tui.board.marks import Marks
from tactic.tui.board.scene import Scene, token_codes
from tactic.tui.board.tiles import PAINTED
from tactic.tui.style.colours import parts_of
from tactic.tui.style.look import TRUECOLOR, Look
from tactic.tui.style.themes import DARK, THEMES
from tests.support import Bout, foe, garou, hero
from tests.tui.driving import playing
from tests.tui.pictures import RICH, drawn, pixels_in, scene_of, text_of
from tests.tui.vision import oklab

EVERYTHING = ".,~woH#T+/_^¤x"
YARD = "......\n" * 4
SMALL, MEDIUM, LARGE = (
    next(tile for tile in PAINTED["hex"] if tile.art == size)
    for size in ("small", "medium", "large")
)
every_size = pytest.mark.parametrize("tile", [SMALL, MEDIUM, LARGE])
every_depth = pytest.mark.parametrize("look", [Look(256), RICH])


def lightness(pixels):
    return sum(oklab(pixel, "usual")[0] for pixel in pixels) / len(pixels)


def differing(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True)) / len(first)


@pytest.mark.parametrize("shape", ["hex", "square"])
def test_every_terrain_and_material_is_painted_at_every_size(shape):
    legend = {chr(0x430 + n): {"material": name} for n, name in enumerate(art.materials())}
    rows = [EVERYTHING.ljust(len(legend), "."), "".join(legend)]
    heights = "\n".join((digits * len(legend))[: len(legend)] for digits in ("0123", "30"))
    scene = scene_of(
        hero(), foe(), terrain="\n".join(rows), heights=heights, legend=legend, grid=shape
    )
    for tile in PAINTED[shape]:
        lines = drawn(scene, Look(256), tile)
        colours = {colour for line in lines for _, ink, paper, _ in line for colour in (ink, paper)}
        assert all(16 <= colour < 256 for colour in colours - {None})
        assert "As" in text_of(lines)


@every_size
@every_depth
def test_no_two_terrains_look_alike(tile, look):
    def alone(mark):
        terrain = f".....\n...{mark}.\n....."
        return pixels_in(
            "D2", scene_of(hero(), foe(at="A3"), terrain=terrain, material="stone"), look, tile
        )

    looks = {mark: alone(mark) for mark in EVERYTHING}
    for first, second in combinations(EVERYTHING, 2):
        assert differing(looks[first], looks[second]) >= 0.15, (first, second)


@every_size
@every_depth
@pytest.mark.parametrize("theme", THEMES)
def test_every_ground_shows_its_cells(tile, look, theme):
    for material in art.grounds():
        scene = scene_of(hero(), foe(), terrain=YARD, material=material)
        assert len(set(pixels_in("E3", scene, replace(look, theme=theme), tile))) > 1, material


def test_each_plateau_has_one_label_and_higher_ground_is_lighter():
    heights = "0 0 2 2 2 0 2 2 2 5 5 5\n" * 5
    scene = scene_of(hero(), foe(), terrain=("." * 12 + "\n") * 5, heights=heights, grid="square")
    assert sorted(re.findall("↑(.)", text_of(drawn(scene)))) == ["2", "2", "5"]
    low, middle, high = (lightness(pixels_in(cell, scene)) for cell in ("A4", "D4", "K4"))
    assert low < middle < high


@every_depth
def test_darkness_is_dark_but_for_the_light_of_a_fire(look):
    def lit(level, cell):
        rules = {"light": {"level": level}}
        scene = scene_of(hero(), foe(), terrain="...^" + "." * 12, rules=rules)
        return lightness(pixels_in(cell, scene, look))

    assert lit("dark", "P1") + 0.03 < lit("dim", "P1") < lit("day", "P1") - 0.03
    assert lit("dark", "E1") >= lit("day", "E1")


@every_depth
def test_a_wall_stands_out_from_the_floor_in_the_dark(look):
    scene = scene_of(hero(), foe(), terrain="." * 12 + "#..", rules={"light": {"level": "dark"}})
    wall, floor = (lightness(pixels_in(cell, scene, look)) for cell in ("M1", "O1"))
    assert wall > floor + 0.05


@every_depth
@pytest.mark.parametrize("level", ["dim", "dark"])
def test_water_is_still_blue_at_night(look, level):
    scene = scene_of(hero(), foe(), terrain="." * 12 + "~w", rules={"light": {"level": level}})
    ground, shallow, deep = (
        sum(blue - red for red, _, blue in map(parts_of, pixels_in(cell, scene, look)))
        for cell in ("K1", "M1", "N1")
    )
    assert min(shallow, deep) > 1.2 * ground + 100


@pytest.mark.parametrize("tile", [tile for tile in PAINTED["square"] if tile.art])
def test_the_name_of_a_place_keeps_off_its_walls(tile):
    terrain, zones = ".....#....#\n" * 2, {"cold room": ["G1:J2"]}
    scene = scene_of(hero(), foe(at="B1"), terrain=terrain, grid="square", zones=zones)
    (line,) = (line for line in text_of(drawn(scene, tile=tile)).splitlines() if "cold" in line)
    assert 6 * tile.width <= line.index("cold room") <= 10 * tile.width - len("cold room")


@pytest.mark.parametrize("level", ["day", "dim", "dark"])
def test_the_light_of_many_cells_is_that_of_each(level):
    terrain = "\n".join(["." * 14, "....#.........", "...^#.........", *["." * 14] * 9])
    lamp = hero(at="M11", weapons=["torch"])
    state = Bout(lamp, foe(), terrain=terrain, rules={"light": {"level": level}}).state
    for cells in (range(14 * 12), range(14 * 4, 14 * 7)):
        each = {cell: found for cell in cells if (found := level_at(state, cell)) != "day"}
        assert ruleset_of(state).unlit(state, cells) == each


def test_fog_hides_what_is_unseen_and_dims_what_is_remembered():
    def after_a_walk(beyond):
        rules = {"fog": {"on": True, "yards": 2}}
        bout = Bout(hero(), foe(at="L1"), terrain=f".......{beyond}....", rules=rules)
        return [Scene(bout.play(line).table.view(Seat("us"))) for line in ("", "Ash: move D1")]

    assert drawn(after_a_walk("T.")[1]) == drawn(after_a_walk("_#")[1])
    _, scene = after_a_walk("..")
    seen, remembered, unseen = (lightness(pixels_in(cell, scene)) for cell in ("F1", "A1", "J1"))
    assert seen > remembered > unseen


@every_size
def test_a_figure_shows_its_weapon_its_facing_and_being_down(tile):
    def ash(enemy="F3", **keys):
        scene = scene_of(hero(at="C3", **keys), foe(at=enemy), terrain=YARD)
        return tuple(pixels_in("C3", scene, tile=tile))

    looks = [ash(), ash("A3"), ash(conditions=["prone"]), ash(lethal=7), ash(hidden=True)]
    looks += [ash(weapons=[weapon]) for weapon in ("sword", "rifle")]
    assert len(set(looks)) == len(looks)


@every_size
@every_depth
def test_the_cursor_is_a_ring_that_leaves_a_sides_colour(tile, look):
    scene = scene_of(hero(), foe(at="C3"), terrain=YARD)
    plain, pointed = (pixels_in("C3", scene, look, tile, Marks(cursor)) for cursor in (-1, 14))
    cloth, ring = DARK.sides[1].cloth, DARK.marks["cursor"]
    assert pointed.count(cloth) == plain.count(cloth) > 0
    assert any(ring in each for line in drawn(scene, look, tile, Marks(14)) for each in line)


def test_the_largest_figure_does_not_hide_the_cursor():
    scene = scene_of(garou(form="crinos", at="C3"), foe(at="F1"), terrain=YARD)
    beside, on = (
        pixels_in(name, scene, RICH, LARGE, Marks(cell)).count(DARK.marks["cursor"])
        for name, cell in (("E3", 16), ("C3", 14))
    )
    assert on >= beside / 4


@every_size
def test_sides_differ_by_more_than_colour(tile):
    text = text_of(
        drawn(scene_of(hero(), foe(at="D1"), foe(name="Cy", side="3", at="F1")), tile=tile)
    )
    assert len(set(re.findall(r"(\S)7", text))) == 3


@pytest.mark.parametrize("tile", PAINTED["hex"])
def test_no_plate_looks_like_a_cell(tile):
    crowd = hero(health=12), foe(name="Guard 1", health=17), foe(name="K", at="F1", health=10)
    assert not re.search(r"\b[A-Za-z]+\d+\b", text_of(drawn(scene_of(*crowd), tile=tile)))


def test_the_cursor_hides_no_digit_of_anybodys_health():
    crowd = hero(at="B2", health=20), foe(at="B3", health=9), foe(name="Cy", at="A2", health=8)
    text = text_of(drawn(scene_of(*crowd[:2], terrain=YARD), tile=SMALL, marks=Marks(7)))
    assert "[As♥20]" in text
    text = text_of(drawn(scene_of(*crowd, terrain=YARD), tile=SMALL, marks=Marks(7)))
    assert "Cy♠8As♥+" in text


def test_a_plate_is_shortened_over_somebodys_head():
    apart, close = (text_of(drawn(scene_of(hero(at="B2"), foe(at=at)))) for at in ("E3", "B3"))
    assert ("Ash ♥7" in apart, "As♥7" in close, "Foe ♠7" in close) == (True, True, True)


def test_no_code_looks_like_a_cell():
    names = ("Gunman 1", "Gunman 2", "Guard 1", "K9", "A", "A a", "Al", "B 12")
    codes = token_codes(names).values()
    assert len(set(codes)) == len(names)
    assert not any(re.fullmatch(r"[A-Za-z]+\d+", code) for code in codes)


@every_depth
def test_a_light_leaves_what_is_in_a_cell_and_writes_its_figure_only_at_the_cursor(look):
    scene = scene_of(hero(), foe(), terrain="......\n...o..\n......")
    lit = replace(scene, lights={cell: Light("leap", f"{cell + 70}%") for cell in range(6, 18)})
    wood = [pixel for pixel in pixels_in("D2", scene, look) if oklab(pixel, "usual")[2] > 0.04]
    assert len(wood) > 15
    assert set(wood) <= set(pixels_in("D2", lit, look))
    assert pixels_in("F3", lit, look) != pixels_in("F3", scene, look)
    assert re.findall(r"\d+%", text_of(drawn(lit, look, marks=Marks(10)))) == ["80%"]
    assert len(re.findall(r"\d+%", text_of(drawn(replace(lit, chart=True), look)))) == 12


async def test_a_preview_is_drawn_as_a_walk_a_leap_or_a_line_of_fire():
    async with playing("rooftops", depth=TRUECOLOR) as player:
        board = player.app.screen.board
        await player.press("x", "right", "right")
        assert board.marks.trail.kind == "walk"
        await player.press("l", "tab")
        assert (board.marks.trail.kind, board.marks.trail.end) == ("leap", board.cursor)
        await player.press("escape", "e", "a", "tab")
        assert (board.marks.trail.kind, board.marks.trail.end) == ("shot", board.cursor)


async def test_the_legend_has_this_maps_terrain_in_its_own_colours():
    async with playing("ford", size=(110, 200), depth=TRUECOLOR) as player:
        await player.press("?")
        assert ("Deep water" in player.text, "Closed door" in player.text) == (True, False)
        line = next(strip for strip in player.strips if "Deep water" in strip.text)
        swatch = line.crop(line.text.index("Deep water") - 4, line.text.index("Deep water") - 3)
        red, green, blue = next(iter(swatch)).style.bgcolor.triplet
        assert blue > green > red
