import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from driver import NONE
from jumpline.ui.canvas.backdrop import Backdrop
from samples import MILL


def scroll(app, at, pixels, angle, modifier=NONE):
    event = QWheelEvent(at, at, pixels, angle, Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)


def picture(app):
    app.qtbot.waitUntil(lambda: not app.canvas._settling.isActive())
    image = app.canvas.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).astype(int).reshape(image.height(), image.width(), 4)


def test_two_fingers_pan_and_ctrl_wheel_or_a_pinch_zooms_at_the_pointer(app):
    app.open(MILL)
    canvas, at = app.canvas, QPointF(200, 150)
    under, pixel = canvas.to_metres(at), canvas.pixel
    scroll(app, at, QPoint(), QPoint(0, 30), Qt.KeyboardModifier.ControlModifier)
    assert canvas.pixel == pytest.approx(pixel / 1.2**0.25)
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    event = QNativeGestureEvent(pinch, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(canvas.viewport(), event)
    assert canvas.pixel == pytest.approx(pixel / 1.2**0.25 / 1.5)
    assert canvas.to_metres(at) == pytest.approx(under, abs=pixel)
    before = canvas.to_screen((0, 0))
    scroll(app, at, QPoint(13, -7), QPoint(26, -14))
    assert canvas.to_screen((0, 0)) - before == QPointF(13, -7)
    app.keys("Ctrl+0")
    assert canvas.pixel == pytest.approx(pixel)


def test_the_kept_picture_matches_a_fresh_one_after_edits_and_panning(app):
    app.open(MILL)
    picture(app)
    app.drag((40, 30), (60, 70))
    app.click((92, 20))
    app.keys("Home")
    app.keys("Esc")
    scroll(app, QPointF(9, 9), QPoint(40, 25), QPoint())
    kept = picture(app)
    app.canvas._backdrop = Backdrop()
    app.canvas.refresh()
    assert (np.abs(kept - picture(app)) > 40).mean() < 1e-4


@pytest.mark.parametrize("start", [(20, 60), (110, 85)], ids=["the road", "the village"])
def test_junctions_and_houses_are_drawn_afresh_when_a_drag_ends(app, start):
    app.open(
        "board: {width: 180, height: 120}\nterrain:\n"
        "  - {type: town, outline: '60,20 130,20 130,100 60,100'}\n"
        "  - {type: road, path: '5,60 175,60', width: 5}\n"
        "  - {type: track, path: '40,5 40,60', width: 3}\n"
    )
    before = picture(app)
    app.drag(start, (start[0] + 5, start[1] + 12))
    app.keys("Esc")
    kept = picture(app)
    app.canvas._backdrop = Backdrop()
    app.canvas.refresh()
    assert (np.abs(kept - before) > 40).mean() > 0.01
    assert (np.abs(kept - picture(app)) > 40).mean() < 1e-4


def test_the_overlay_colours_the_board_by_difficulty(app):
    app.open(MILL)
    app.push("Difficulty")
    shown = picture(app)
    pixels = [app.pixel(point) for point in ((45, 25), (92, 25), (75, 105))]
    colours = [bytes(shown[at.y(), at.x(), 2::-1].tolist()).hex() for at in pixels]
    assert colours == ["c2481a", "2f6fb0", "fffbe0"]


def test_snapping_to_cells_puts_a_piece_in_the_middle_of_one(app):
    app.open(MILL)
    app.choose("Snap", "Cells")
    app.drag((120, 60), (132, 77))
    assert app.scenario.objectives[0].at == (135, 75)
