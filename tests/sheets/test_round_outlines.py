"""A many-sided outline is inked as a curve."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from jumpline.drawing.marks import Group, Ink
from jumpline.drawing.terrain import TerrainArtist
from jumpline.formats.reading import read_scenario
from jumpline.session.views import view_as
from samples import BOARD


def inks_in(mark):
    if isinstance(mark, Group):
        return [ink for each in mark.marks for ink in inks_in(each)]
    return [mark] if isinstance(mark, Ink) else []


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("kind", ["sand", "pond", "hill"])
def test_a_saved_ellipse_has_no_corner_in_its_ink(kind):
    rim = 90 + 60j + 20 * np.exp(2j * np.pi * np.arange(32) / 32)
    outline = " ".join(f"{each.real:.2f},{each.imag:.2f}" for each in rim)
    view = view_as(read_scenario(f"{BOARD}terrain: [{{type: {kind}, outline: '{outline}'}}]").scenario, None)
    inks = inks_in(TerrainArtist().marks(view, QRectF(0, 0, 180, 120), 10))
    borders = [each.path for each in inks if each.line and abs(each.path.boundingRect().width() - 40) < 0.5]
    assert borders
    for path in borders:
        points = [complex(path.elementAt(n).x, path.elementAt(n).y) for n in range(path.elementCount())]
        steps = np.diff(points)
        assert np.abs(np.angle(steps[1:] / steps[:-1], deg=True)).max() < 4
