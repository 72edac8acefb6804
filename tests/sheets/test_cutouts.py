"""Pieces on the fewest sheets: none is lost, scaled or laid on another, and their parts join."""

import io
import itertools
import math
import random

import numpy as np
import pdfplumber
import pytest
import shapely
from PySide6.QtGui import QTransform

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.sheets.cutouts.pages import cutout_pages, whole_pages
from jumpline.sheets.output import pages_as_pdf
from jumpline.sheets.tiling import Art
from reading_sheets import Drawn

A4 = (210, 297)  # it has room for 190 × 264, or 277 × 177
MM = 72 / 25.4
LOPSIDED = shapely.Polygon([(0, 0), (610, 40), (520, 330), (200, 410), (30, 300)])


def piece(edge, *notes):
    return Art.of(edge.bounds[2:], [Ink(paths.path_of(edge), "#123456")], edge, notes)


def box(width, height, *notes):
    return piece(shapely.box(0, 0, width, height), *notes)


def on_sheet(group):
    return QTransform().translate(*group.at).rotate(group.angle)


def parts_on(page):
    """What shows of each part, on its piece, after checking that parts keep apart and clear of the margin's words."""
    groups = [each for each in page.draw() if isinstance(each, Group) and each.clip]
    windows = [on_sheet(each).mapRect(each.clip) for each in groups]
    words = min(each.y for each in Drawn([each for each in page.draw() if not isinstance(each, Group)]).texts)
    assert all(9.5 < each.left() < each.right() < page.size[0] - 9.5 for each in windows)
    assert all(9.5 < each.top() < each.bottom() < words - 1.5 for each in windows)
    assert not any(a.intersects(b) for a, b in itertools.combinations(windows, 2))
    return [
        shapely.affinity.rotate(shapely.box(*each.clip.getCoords()), -each.marks[0].angle, (0, 0)) for each in groups
    ]


@pytest.mark.parametrize(
    ("sizes", "sheets"),
    [
        ([(90, 120), (90, 60), (90, 130), (90, 20)], 1),
        ([(190, 264)] * 2, 2),
        ([(130, 80)] * 4, 1),
        ([(100, 250), (270, 100), (50, 50), (240, 80)], 2),
        ([(400, 280)], 3),
        ([(600, 20), (180, 150)], 1),
    ],
)
def test_pieces_take_as_few_sheets_as_they_can(sizes, sheets):
    pages = cutout_pages([box(*size) for size in sizes], A4, "")
    assert len(pages) == sheets
    assert sum(cut.area for page in pages for cut in page.cuts) == pytest.approx(sum(map(math.prod, sizes)))


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_parts_of_any_piece_cover_it_and_keep_to_their_sheets(seed):
    chance = random.Random(seed)
    hull = shapely.MultiPoint([(chance.uniform(0, 650), chance.uniform(0, 500)) for _corner in range(7)]).convex_hull
    edge = shapely.affinity.translate(hull, -hull.bounds[0], -hull.bounds[1])
    pages = cutout_pages([piece(edge, "A long instruction. " * 5 * seed)], chance.choice([A4, (215.9, 279.4)]), "")
    assert shapely.union_all([part for page in pages for part in parts_on(page)]).covers(edge)


def test_a_small_piece_is_not_left_alone_on_a_sheet():
    pages = cutout_pages([*[box(90, 128)] * 4, box(30, 30)], A4, "")
    assert sorted(len(page.cuts) for page in pages) == [2, 3]


def test_copies_fill_the_sheet_turn_about():
    (page,) = cutout_pages([box(60, 60), box(60, 59)], A4, "", fill=True)
    assert sorted(round(cut.area) for cut in page.cuts) == [3540] * 6 + [3600] * 6


def test_a_sheets_margin_has_the_notes_of_its_own_pieces():
    pages = cutout_pages([box(180, 250, "First."), box(180, 240, "Second.")], A4, "")
    assert [Drawn(page.draw()).words[0] for page in pages] == ["First.", "Second."]


def test_every_cross_in_the_pdf_meets_another_when_the_parts_are_laid_together():
    pdf = pages_as_pdf(cutout_pages([piece(LOPSIDED)], A4, ""), "")
    corners, crosses = np.array(LOPSIDED.exterior.coords[:5]), []
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        for curve in (each for page in document.pages for each in page.curves):
            points = np.array(curve["pts"]) / MM
            if curve["fill"] and curve["width"] > 300 * MM:  # each part holds the whole piece, cut off at its edges
                to_piece = np.linalg.lstsq(np.c_[points[:5], np.ones(5)], corners)[0]
                assert np.linalg.svd(to_piece[:2])[1] == pytest.approx([1, 1], abs=2e-4)
            elif curve["stroke"] and abs(curve["width"] / MM - 3.6) < 0.05 and not any(curve["stroking_color"]):
                middle = (points.min(axis=0) + points.max(axis=0)) / 2
                crosses.append([*middle, 1] @ to_piece)
    assert len(crosses) >= 16
    assert all(sum(math.dist(a, b) < 0.1 for b in crosses) == 2 for a in crosses)


def test_a_joint_names_the_sheet_that_has_its_other_edge():
    sheets = [Drawn(page.draw()).words for page in cutout_pages([box(520, 250)], A4, "")]
    labels = [[each for each in words if each.startswith("[")] for words in sheets]
    assert labels == [["[1] Sheet 2"], ["[1] Sheet 1", "[2] Sheet 3"], ["[2] Sheet 2"]]
    assert all("crosses meet" in " ".join(words) for words in sheets)


def test_a_seam_is_black_on_white_and_its_number_is_underlined():
    drawn = Drawn(cutout_pages([box(400, 170)], A4, "")[0].draw())
    (seam,) = (each for each in drawn.shapes if each.mark.dashes)
    under = drawn.shapes[drawn.shapes.index(seam) - 1].mark
    assert (seam.mark.line, under.line, under.path) == ("#000000", "#ffffff", seam.mark.path)
    assert under.width > 2 * seam.mark.width >= 0.6
    label = drawn.where("[1] Sheet 2")
    (underline,) = (each for each in drawn.shapes if math.dist(each.centre, label) < 8 and each.width + each.height < 3)
    assert 1 < underline.width + underline.height < 2.5


def test_each_sheet_of_a_split_piece_shows_where_its_part_goes():
    shaded = []
    for number, page in enumerate(cutout_pages([box(520, 250)], A4, ""), 1):
        drawn = Drawn(page.draw())
        places = [drawn.where(each) for each in "123"]
        assert places in (sorted(places), sorted(places, reverse=True))
        (own,) = (each for each in drawn.shapes if each.mark.fill == "#c4c4c4")
        assert own.centre == pytest.approx(places[number - 1], abs=0.1)
        assert max(cut.bounds[3] for cut in page.cuts) < own.y < own.y + own.height <= page.size[1] - 10
        words = (each for each in drawn.texts if each.y > own.y and not each.mark.text.isdigit())
        assert all(each.mark.bounds().right() < page.size[0] - 49 for each in words)
        shaded.append(own.mark.path.boundingRect().width())
    assert sum(shaded) == pytest.approx(520)


def test_whole_pieces_keep_to_the_paper_unless_they_must_share_one_sheet():
    discs = [box(150, 150)] * 4
    assert {(page.size, page.warnings) for page in whole_pages(discs, A4, "")} == {(A4, ())}
    (page,) = whole_pages(discs, A4, "", one_sheet=True)
    assert page.size == (323, 336)
    assert "323 × 336 mm (12.8 × 13.3 in)" in page.warnings[0]


def test_one_sheet_is_the_paper_or_else_grows_to_hold_every_piece_whole():
    assert [page.size for page in whole_pages([box(100, 100)], A4, "", one_sheet=True)] == [A4]
    (page,) = whole_pages([piece(LOPSIDED, "Note. " * 200), box(700, 20), box(100, 100)], A4, "")
    assert len(parts_on(page)) == 3
    assert [cut.area for cut in page.cuts] == pytest.approx([LOPSIDED.area, 14000, 10000])


def test_laying_out_can_be_cancelled_and_too_many_sheets_are_refused():
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        cutout_pages([piece(LOPSIDED)], A4, "", cancel)
    with pytest.raises(InputError, match="the most is 500"):
        cutout_pages([box(6000, 6000)], A4, "")
