"""The icon inside each kind of unit's frame, in the style of APP-6 or for plain blocks.

Each path is centred on the origin, and is given `x` and `y`, which are half of the frame's width and height.
"""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.model.entities.forces import symbol_kind
from jumpline.model.geometry import ahead


class Icon(NamedTuple):
    path: Callable[[float, float], QPainterPath]
    is_filled: bool = False
    weight: float = 1.0  # times the usual pen


def _cross(x: float, y: float) -> QPainterPath:
    return paths.strokes([[(-x, -y), (x, y)], [(-x, y), (x, -y)]])


def _cross_with_canopy(x: float, y: float) -> QPainterPath:
    path = _cross(x, y)
    path.moveTo(-x * 0.4, y * 0.85)
    path.quadTo(-x * 0.2, y * 0.2, 0, y * 0.85)
    path.quadTo(x * 0.2, y * 0.2, x * 0.4, y * 0.85)
    return path


def _cross_with_wing(x: float, y: float) -> QPainterPath:
    path = _cross(x, y)
    path.addPath(paths.line((-x * 0.42, y * 0.68), (x * 0.42, y * 0.68)))
    return path


def _slash(x: float, y: float) -> QPainterPath:
    return paths.line((-x, y), (x, -y))


def _bridge(x: float, y: float) -> QPainterPath:
    return paths.strokes([[(n * x / 2, y / 3), (n * x / 2, -y / 3), (0, -y / 3)] for n in (-1, 0, 1)])


def _barrel(x: float, y: float, foot: float) -> QPainterPath:
    path = paths.line((0, foot), (0, -y * 0.7))
    path.addPath(paths.line((-x * 0.2, -y * 0.3), (0, -y * 0.7), (x * 0.2, -y * 0.3)))
    return path


def _machine_gun(x: float, y: float) -> QPainterPath:
    path = _barrel(x, y, y * 0.65)
    path.addPath(paths.line((-x * 0.22, y * 0.65), (x * 0.22, y * 0.65)))
    return path


def _mortar(x: float, y: float) -> QPainterPath:
    path = _barrel(x, y, y * 0.25)
    path.addPath(paths.circle((0, y * 0.48), y * 0.23))
    return path


def _wheel(x: float, y: float) -> QPainterPath:
    radius = min(x, y) * 0.62
    path = paths.circle((0, 0), radius)
    path.addPath(paths.strokes([[ahead((0, 0), turn, way * radius) for way in (-1, 1)] for turn in (0, 60, 120)]))
    return path


_BLANK = Icon(lambda x, y: QPainterPath())
ICONS = {
    "paratroops": Icon(_cross_with_canopy),
    "infantry": Icon(_cross),
    "cavalry": Icon(_slash),
    "artillery": Icon(lambda x, y: paths.circle((0, 0), min(x, y) * 0.36), is_filled=True),
    "armour": Icon(lambda x, y: paths.box(-x * 0.6, -y * 0.45, x * 1.2, y * 0.9, y * 0.45)),
    "engineers": Icon(_bridge),
    "headquarters": Icon(lambda x, y: paths.box(-x, -y, 2 * x, 2 * y * 0.3), is_filled=True),
    "machine_gun": Icon(_machine_gun),
    "mortar": Icon(_mortar),
    "anti_tank": Icon(lambda x, y: paths.line((-x, y), (0, -y), (x, y))),
    "vehicle": Icon(_wheel),
    "glider": Icon(_cross_with_wing),
}
_BLOCK_ICONS = {
    "cavalry": Icon(lambda x, y: paths.polygon([(-x, y), (x, -y), (x, y)]), is_filled=True),
    "artillery": Icon(lambda x, y: paths.circle((0, 0), min(x, y) * 0.45), is_filled=True),
    "headquarters": Icon(lambda x, y: paths.star(min(x, y) * 0.7, min(x, y) * 0.3), is_filled=True),
}
# In black and white, a block that is half black could be either side's.
_TWO_TONE_BLOCK_ICONS = _BLOCK_ICONS | {"cavalry": Icon(_slash, weight=1.8)}


def icon_of(kind: str, *, blocks: bool, two_tone: bool) -> Icon:
    """The icon for the author's word for a kind of unit. A word that names no known kind gets a blank one."""
    block_icons = _TWO_TONE_BLOCK_ICONS if two_tone else _BLOCK_ICONS
    icons = block_icons if blocks else ICONS
    return icons.get(symbol_kind(kind), _BLANK)
