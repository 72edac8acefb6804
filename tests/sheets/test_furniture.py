"""The scale bar and the key say what the map shows, in figures that can be used."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing import furniture
from jumpline.drawing.furniture import footer, sheet_rect
from jumpline.drawing.key import key_entries
from jumpline.drawing.marks import Text, bounds_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.formats.reading import read_scenario
from jumpline.i18n import speaking
from jumpline.session.views import view_as
from jumpline.sheets.pictures import render_marks
from reading_sheets import Drawn
from samples import view

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    ("scale", "unit", "figures"),
    [
        (100, "cm", "0 5 10 15 20 25"),
        (1500, "cm", "0 5 10 15 20 25 30"),
        (2500, "cm", "0 10 20 30 40"),
        (350, "cm", "0 5 10 15 20 25"),
        (1500, "in", "0 2 4 6 8 10"),
    ],
)
def test_the_scale_bars_table_measure_is_round_and_true(scale, unit, figures):
    seen = view(f"board: {{width: {1.8 * scale}, height: {1.2 * scale}, scale: {scale}, table_unit: {unit}}}")
    texts = Drawn(furniture.footer(seen, furniture.sheet_rect(seen.board))).texts
    last = next(each for each in texts if each.mark.text.endswith(unit))
    row = [each for each in texts if each.y == last.y]
    assert " ".join(each.mark.text for each in row) == f"{figures} {unit}"
    (caption,) = (each for each in texts if each.mark.text == f"Scale 1:{scale}")
    assert caption.mark.size > last.mark.size
    assert caption.mark.bounds().left() > last.mark.bounds().right() + 10
    for each in row[:-1]:
        assert seen.board.on_table(each.x - row[0].x) == pytest.approx(float(each.mark.text))


def test_the_key_explains_a_hills_number_and_a_ridge_has_none():
    seen = view("terrain: [{type: hill, outline: '9,9 50,9 50,50'}, {type: ridge, outline: '90,9 150,9 150,50'}]")
    entries = {each.title: (Drawn(each.sample).words, each.detail) for each in key_entries(seen)}
    assert entries == {"Hill": (["1"], "and its level"), "Ridge": ([], "")}


def inked(marks, rect):
    """The share of a rectangle that is black."""
    image = render_marks(marks, rect, 200, "#ffffff").convertToFormat(QImage.Format.Format_Grayscale8)
    return 1 - np.frombuffer(image.constBits(), np.uint8).mean() / 255


@pytest.mark.parametrize(("river", "ford"), [(5, 1.2), (2, 2), (5, 7)])
def test_in_black_and_white_a_narrow_ford_is_as_strong_as_its_key_entry(river, ford):
    shapes = f"{{type: river, path: '90,0 90,120', width: {river}}}, {{type: ford, path: '86,60 94,60', width: {ford}}}"
    seen = replace(view(f"terrain: [{shapes}]"), style="line")
    (entry,) = (each for each in key_entries(seen) if each.title == "Ford")
    inside = QRectF(90 - river / 2, 60 - ford / 2, river, ford).adjusted(0.15, 0.15, -0.15, -0.15)
    on_map = inked([TerrainArtist().marks(seen, QRectF(0, 0, 180, 120), 11)], inside)
    assert on_map > 0.75 * inked(entry.sample, QRectF(2, 2, 26, 16))


@pytest.mark.parametrize(("kind", "title"), [("light infantry", "Light infantry"), ("sMG team", "sMG team")])
def test_the_authors_kind_begins_with_a_capital_in_the_key(kind, title):
    assert title in [each.title for each in key_entries(view(f"units: [{{id: a, kind: {kind}, at: [9, 9]}}]"))]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_scales_caption_and_the_wind_keep_apart_on_a_small_map(qapp, language):
    text = "board: {width: 360, height: 240, scale: 200, table_unit: in}\nwind: {towards: 135, force: 2}"
    view = view_as(read_scenario(text).scenario, None)
    view = replace(view, board=replace(view.board, magnified=1.7))
    with speaking(language):
        (group,) = footer(view, sheet_rect(view.board))
    *bar, wind, north = group.marks
    assert "1:200" in "".join(mark.text for mark in bar if isinstance(mark, Text))
    assert bounds_of(bar).right() < wind.bounds().left()
    assert wind.bounds().right() < north.bounds().left()
