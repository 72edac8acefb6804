"""The line style has only black and white, and still tells everything apart."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QRectF

import jumpline.drawing
from jumpline.assets import shipped
from jumpline.drawing.legible_units import LEAST_SYMBOL
from jumpline.drawing.marks import Group, bounds_of
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.symbols import side_colours, unit_symbol
from jumpline.drawing.terrain import swatch
from jumpline.formats.reading import read_file, read_scenario
from jumpline.model.entities import UNIT_KINDS
from jumpline.model.map_options import MapOptions
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_as_svg
from jumpline.sheets.pictures import render_marks
from samples import EVERYTHING

pytestmark = pytest.mark.usefixtures("qapp")


def photocopy(marks, width, height):
    image = render_marks(marks, QRectF(0, 0, width, height), 4 * width, "#ffffff")
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., 1] < 128


def unlike(first, second):
    return (first ^ second).sum() / max((first | second).sum(), 1)


def in_line(text):
    return replace(view_as(read_scenario("board: {width: 180, height: 120}\n" + text).scenario, None), style="line")


@pytest.mark.parametrize(
    "path", [*shipped("scenarios").glob("*.yaml"), *EVERYTHING.parent.glob("*.yaml")], ids=lambda path: path.stem
)
def test_it_has_no_colour_and_no_grey(path):
    view = view_as(read_file(path).scenario, None).with_list("pictures", ())
    svg = map_as_svg(view, MapOptions(style="line")).decode()
    assert set(re.findall(r'(?:fill|stroke)="(#\w+)"', svg)) == {"#000000", "#ffffff"}
    assert set(re.findall(r'opacity="([\d.]+)"', svg)) <= {"0", "1"}


def test_every_terrain_differs_from_every_other_even_a_designers_own():
    view = in_line("terrain_types: {bog: {look: marsh}, bayou: {look: marsh}, boggy: {look: marsh, colour: '#ff0000'}}")
    copies = {
        kind.id: photocopy([swatch(kind, 38, 25, 0.75, view)], 38, 25)[6:-6, 6:-6] for kind in view.types.values()
    }
    assert [pair for pair in itertools.combinations(copies, 2) if unlike(*map(copies.get, pair)) < 0.08] == []


def test_everything_of_one_side_differs_from_the_others():
    things = "\n".join(
        f"{name}: [{', '.join(each.replace('$', side) for side in 'ab' for each in items)}]"
        for name, items in {
            "sides": ["{id: $}"],
            "units": [
                "{id: $, side: $, figures: '5,5'}",
                "{id: j$, side: $, size: 1, jump: {start: [1, 1], heading: 0}}",
            ],
            "zones": ["{id: $, side: $, outline: '0,0 9,0 9,9'}"],
            "objectives": ["{id: $, side: $, at: [5, 5]}"],
            "entries": ["{id: $, side: $, at: [0, 5]}"],
            "arrows": [f"{{side: $, kind: {kind}, path: '0,0 9,9'}}" for kind in ("attack", "move", "retreat")],
        }.items()
    )
    view = in_line(things)
    copies = {}
    for piece in pieces_of(view):
        marks = piece_marks(view, piece)
        box = bounds_of(marks)
        copies[piece.list_name, piece.uid] = photocopy([Group(marks, (8 - 4 * box.x(), 8 - 4 * box.y()), 4)], 90, 90)
    assert len(copies) == 16
    assert [pair for pair in itertools.combinations(copies, 2) if unlike(*map(copies.get, pair)) < 0.1] == []


@pytest.mark.parametrize("side", ["a", "b"])
@pytest.mark.parametrize("style", ["colour", "line"])
def test_every_units_symbol_differs_from_every_other_at_its_least_size(style, side):
    colours = side_colours(replace(in_line("sides: [{id: a}, {id: b}]"), style=style), side)
    copies = {
        kind: photocopy([Group(unit_symbol(kind, colours, *LEAST_SYMBOL), (14, 8.5))], 28, 17) ^ colours.is_dark
        for kind in UNIT_KINDS
    }
    assert [pair for pair in itertools.combinations(copies, 2) if unlike(*map(copies.get, pair)) < 0.06] == []


def test_no_drawer_has_a_colour_of_its_own():
    sources = (path.read_text("utf-8") for path in Path(jumpline.drawing.__file__).parent.rglob("*.py"))
    assert {found for text in sources for found in re.findall(r'"#[0-9a-f]{6,8}"', text)} == {'"#ffffff"', '"#000000"'}
