"""Icons in the colour of the current theme, and marks as pixmaps."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from jumpline.assets import shipped
from jumpline.drawing.marks import Mark
from jumpline.drawing.terrain import swatch
from jumpline.model.terrain_types import TerrainType
from jumpline.sheets.pictures import render_marks

T = TypeVar("T", bound=QAction | QAbstractButton)

SWATCH = (36, 22)


def icon(name: str, colour: str | None = None) -> QIcon:
    """One of the shipped icons, in the theme's colour for text unless another is given."""
    return _tinted_icon(name, colour or QApplication.palette().windowText().color().name())


@lru_cache(256)
def _tinted_icon(name: str, colour: str) -> QIcon:
    svg = shipped("resources", "icons", f"{name}.svg").read_text("utf-8")
    svg = svg.replace("currentColor", colour).replace('stroke-width="2"', 'stroke-width="1.7"')
    renderer = QSvgRenderer(svg.encode())
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        renderer.render(painter)
    return QIcon(pixmap)


def with_icon(target: T, name: str) -> T:
    """Give an action or a button an icon that `follow_theme` will recolour, and return it."""
    target.setProperty("iconName", name)
    target.setIcon(icon(name))
    return target


def follow_theme(window: QWidget) -> None:
    """Recolour a window's icons and styled widgets after the theme has changed."""
    targets: list[QAction | QAbstractButton] = [*window.findChildren(QAction), *window.findChildren(QAbstractButton)]
    for target in targets:
        if name := target.property("iconName"):
            target.setIcon(icon(name))
    for widget in window.findChildren(QWidget):
        if widget.styleSheet():  # a styled widget keeps the colours that it was polished with
            widget.setStyleSheet(widget.styleSheet())


def marks_icon(marks: Sequence[Mark], width: float, height: float) -> QIcon:
    """An icon drawn from marks, at twice its size for dense screens."""
    pixmap = QPixmap.fromImage(render_marks(marks, QRectF(0, 0, width, height), round(width * 2), "#00000000"))
    found = QIcon(pixmap)
    found.addPixmap(pixmap, QIcon.Mode.Selected)  # or the highlight would tint it
    return found


@lru_cache(256)
def swatch_icon(kind: TerrainType) -> QIcon:
    return marks_icon([swatch(kind, *SWATCH, 0.7)], *SWATCH)
