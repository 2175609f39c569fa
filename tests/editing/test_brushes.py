"""The tools, against networkx and the geometry in the manual."""

from itertools import pairwise

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactic.core.board.board import Board, Map
from tactic.core.board.grid import Grid
from tactic.core.errors import BadInput
from tactic.editing import brushes
from tactic.editing.maps import MapDocument
from tactic.editing.painting import Painter
from tactic.editing.sheet.sheets import usual_game

SHAPES = st.sampled_from(["hex", "square"])


def sides(grid):
    """Cells that share a side. Rows 2, 4, 6... of hexes sit half a cell to the right."""
    graph = networkx.grid_2d_graph(grid.height, grid.width)
    if grid.shape == "hex":
        for row, column in list(graph):
            slanted = [(row + down, column + (1 if row % 2 else -1)) for down in (-1, 1)]
            graph.add_edges_from(((row, column), cell) for cell in slanted if cell in graph)
    return networkx.relabel_nodes(graph, lambda cell: cell[0] * grid.width + cell[1])


@given(SHAPES, st.text("..#", min_size=42, max_size=42), st.text("001", min_size=42, max_size=42))
def test_a_fill_covers_the_connected_cells_that_are_alike(shape, terrain, heights):
    grid, start = Grid(shape, 7, 6), 17
    board = Board(Map("", grid, terrain, heights), usual_game()[1])
    alike = [c for c in range(42) if (terrain[c], heights[c]) == (terrain[start], heights[start])]
    expected = networkx.node_connected_component(sides(grid).subgraph(alike), start)
    assert sorted(brushes.patch(board, start, any_ground=False)) == sorted(expected)


def test_a_fill_of_heights_crosses_any_ground_but_no_wall():
    board = Board(Map("", Grid("square", 5, 1), ".,o#.", "00000"), usual_game()[1])
    assert sorted(brushes.patch(board, 0, any_ground=True)) == [0, 1, 2]


@given(st.integers(0, 62), st.integers(0, 62))
def test_a_line_of_hexes_is_a_shortest_path(start, end):
    grid = Grid("hex", 7, 9)
    cells, graph = brushes.line(grid, start, end), sides(grid)
    assert (cells[0], cells[-1]) == (start, end)
    assert all(graph.has_edge(*step) for step in pairwise(cells))
    assert len(cells) == networkx.shortest_path_length(graph, start, end) + 1


@pytest.mark.parametrize("shape", ["hex", "square"])
def test_a_box_seals_a_room(shape):
    grid = Grid(shape, 8, 8)
    walls = set(brushes.box(grid, grid.cell("F6"), grid.cell("B2"), solid=False))
    graph = sides(grid).subgraph(set(range(64)) - walls)
    room = networkx.node_connected_component(graph, grid.cell("D4"))
    assert {grid.name(cell) for cell in room} == {f"{c}{r}" for c in "CDE" for r in "345"}


def drawn(tmp_path, terrain, shape="square"):
    path = tmp_path / "map.toml"
    path.write_text(f'grid = "{shape}"\nterrain = """\n{terrain}\n"""\n')
    return MapDocument(path)


def test_a_stroke_has_no_holes_and_is_undone_at_once(tmp_path):
    document = drawn(tmp_path, ". . . . . .")
    painter, board = Painter(document), Board(document.map, usual_game()[1])
    for start, end in ((0, 3), (5, 5)):
        painter.begin(board, start)
        painter.drag(end)
        painter.end(end)
    assert document.map.terrain == "####.#"
    document.undo()
    assert document.map.terrain == "####.."
    document.undo()
    assert (document.map.terrain, document.dirty) == ("......", False)
    document.redo()
    assert document.map.terrain == "####.."


@pytest.mark.parametrize(
    ("key", "value", "rows"),
    [
        ("width", 3, ["#,.", "~T."]),
        ("width", None, ["#,", "~T"]),
        ("width", "1", ["#", "~"]),
        ("height", 3, ["#,", "~T", ".."]),
        ("left", 1, [".#,", ".~T"]),
        ("left", -1, [",", "T"]),
        ("top", 3, ["..", "..", "..", "#,", "~T"]),
        ("top", -1, ["~T"]),
    ],
)
def test_resizing_at_each_edge(tmp_path, key, value, rows):
    document = drawn(tmp_path, "# ,\n~ T")
    document.put(key, value)
    assert (document.map.terrain, document.map.grid.width) == ("".join(rows), len(rows[0]))
    assert document.map.heights == "0" * len("".join(rows))


@pytest.mark.parametrize(
    ("key", "value", "why"),
    [
        ("width", 501, "limit of 500 x 500"),
        ("height", 0, "from 1 x 1"),
        ("width", "wide", "whole number"),
        ("top", 1, "in pairs"),
        ("name", "x" * 81, "limit of 80"),
        ("gap_depth", 1000, "limit of 999"),
        ("material", "gras", '"grass"'),
    ],
)
def test_a_refused_size_or_name_changes_nothing(tmp_path, key, value, why):
    document = drawn(tmp_path, "# ,\n~ T", "hex")
    with pytest.raises(BadInput, match=why):
        document.put(key, value)
    assert not document.dirty
