"""The icon inside each kind of unit's frame, in the style of APP-6 or for plain blocks.

Each path is centred on the origin, and is given `x` and `y`, which are half of the frame's width and height.
"""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.model.geometry import ahead

_Drawer = Callable[[float, float], QPainterPath]


class Icon(NamedTuple):
    path: _Drawer
    is_filled: bool = False
    weight: float = 1.0  # times the usual pen
    solid: _Drawer | None = None  # a further part, which is filled
    spans: bool = False  # it suits a frame of any shape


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


def _both(*parts: _Drawer) -> _Drawer:
    """A drawer of several signs, one over another."""

    def draw(x: float, y: float) -> QPainterPath:
        path = QPainterPath()
        for part in parts:
            path.addPath(part(x, y))
        return path

    return draw


def _tracks(x: float, y: float) -> QPainterPath:
    return paths.box(-x * 0.6, -y * 0.45, x * 1.2, y * 0.9, y * 0.45)


def _ball(x: float, y: float, share: float = 0.36) -> QPainterPath:
    return paths.circle((0, 0), min(x, y) * share)


def _small_ball(x: float, y: float) -> QPainterPath:
    return _ball(x, y, 0.2)


def _upright(x: float, y: float) -> QPainterPath:
    return paths.line((0, -y), (0, y))


def _wheels(x: float, y: float) -> QPainterPath:
    path = QPainterPath()
    for place in (-1, 0, 1):
        path.addPath(paths.circle((place * x * 0.36, y * 0.7), min(x, y) * 0.11))
    return path


def _skirmishers(x: float, y: float) -> QPainterPath:
    """Two dots, one on each flank."""
    path = QPainterPath()
    for side in (-1, 1):
        path.addPath(paths.circle((side * x * 0.66, 0), min(x * 0.11, y * 0.2)))
    return path


def _peak(x: float, y: float) -> QPainterPath:
    return paths.polygon([(-x * 0.26, y), (0, y * 0.42), (x * 0.26, y)])


def _waves(x: float, y: float) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(-x, 0)
    for wave in range(6):
        start = x * (wave / 3 - 1)
        path.quadTo(start + x / 6, y * (0.5 if wave % 2 else -0.5), start + x / 3, 0)
    return path


def _dome(x: float, y: float) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(-x, y)
    path.cubicTo(-x * 0.8, -y * 0.55, x * 0.8, -y * 0.55, x, y)
    return path


def _two_slashes(x: float, y: float) -> QPainterPath:
    return paths.strokes([[(-x, y * 0.6), (x * 0.6, -y)], [(-x * 0.6, y), (x, -y * 0.6)]])


def _eye(x: float, y: float) -> QPainterPath:
    """An eye, above the cavalry's sash."""
    return paths.circle((-x * 0.48, -y * 0.36), min(x, y) * 0.28)


def _rocket(x: float, y: float) -> QPainterPath:
    wide = min(x * 0.3, y * 0.5)
    path = paths.line((0, -y * 0.35), (0, y * 0.75))
    for top in (-y * 0.75, -y * 0.35):
        path.addPath(paths.line((-wide, top + wide), (0, top), (wide, top + wide)))
    return path


def _lightning(x: float, y: float) -> QPainterPath:
    return paths.line((-x, -y), (0, y * 0.45), (0, -y * 0.45), (x, y))


def _propeller(x: float, y: float) -> QPainterPath:
    return paths.polygon([(-x * 0.62, -y * 0.4), (x * 0.62, y * 0.4), (x * 0.62, -y * 0.4), (-x * 0.62, y * 0.4)])


def _hull(x: float, y: float) -> QPainterPath:
    return paths.polygon([(-x * 0.66, -y * 0.2), (x * 0.66, -y * 0.2), (x * 0.4, y * 0.42), (-x * 0.4, y * 0.42)])


def _half(x: float, y: float) -> QPainterPath:
    return paths.polygon([(-x, y), (x, -y), (x, y)])


def _dot_in_the_corner(x: float, y: float) -> QPainterPath:
    return paths.circle((-x * 0.55, -y * 0.35), min(x * 0.12, y * 0.24))


def _half_with_a_sash(x: float, y: float) -> QPainterPath:
    return _both(_half, lambda x, y: paths.line((-x, y * 0.45), (x * 0.45, -y)))(x, y)


_BLANK = Icon(lambda x, y: QPainterPath(), spans=True)
ICONS = {
    "paratroops": Icon(_cross_with_canopy),
    "infantry": Icon(_cross),
    "cavalry": Icon(_slash),
    "artillery": Icon(_ball, is_filled=True, spans=True),
    "armour": Icon(_tracks),
    "engineers": Icon(_bridge),
    "headquarters": Icon(lambda x, y: paths.box(-x, -y, 2 * x, 2 * y * 0.3), is_filled=True),
    "machine_gun": Icon(_machine_gun),
    "mortar": Icon(_mortar),
    "anti_tank": Icon(lambda x, y: paths.line((-x, y), (0, -y), (x, y))),
    "vehicle": Icon(_wheel, spans=True),
    "glider": Icon(_cross_with_wing),
    "light_infantry": Icon(_cross, solid=_skirmishers),
    "motorised_infantry": Icon(_both(_cross, _upright)),
    "armoured_infantry": Icon(_both(_cross, _tracks)),
    "mountain_infantry": Icon(_cross, solid=_peak),
    "marines": Icon(_both(_cross, _waves)),
    "light_cavalry": Icon(_slash, solid=_skirmishers),
    "heavy_cavalry": Icon(_two_slashes),
    "reconnaissance": Icon(_both(_slash, _eye)),
    "armoured_cars": Icon(_both(_tracks, _slash), solid=_wheels),
    "horse_artillery": Icon(_slash, solid=_ball),
    "self_propelled_artillery": Icon(_tracks, solid=_small_ball),
    "rockets": Icon(_rocket),
    "anti_aircraft": Icon(_dome),
    "signals": Icon(_lightning),
    "medical": Icon(_both(_upright, lambda x, y: paths.line((-x, 0), (x, 0)))),
    "supply": Icon(lambda x, y: paths.line((-x, y * 0.45), (x, y * 0.45))),
    "aircraft": Icon(_propeller, is_filled=True),
    "boats": Icon(_hull),
}
DIAGONALS = ("infantry", "light_infantry", "motorised_infantry", "cavalry", "light_cavalry", "horse_artillery")
# On plain blocks, foot is blank and horse is halved. Any other kind keeps its usual icon.
_BLOCK_ICONS = ICONS | {
    "infantry": _BLANK,
    "light_infantry": Icon(_skirmishers, is_filled=True, spans=True),
    "cavalry": Icon(_half, is_filled=True, spans=True),
    "light_cavalry": Icon(_half, is_filled=True, solid=_dot_in_the_corner, spans=True),
    "heavy_cavalry": Icon(_half_with_a_sash, is_filled=True, spans=True),
    "artillery": Icon(lambda x, y: _ball(x, y, 0.45), is_filled=True, spans=True),
    "headquarters": Icon(lambda x, y: paths.star(min(x, y) * 0.7, min(x, y) * 0.3), is_filled=True, spans=True),
}
# In black and white, a block that is half black could be either side's.
_TWO_TONE_BLOCK_ICONS = _BLOCK_ICONS | {
    kind: ICONS[kind]._replace(weight=1.8, spans=True) for kind in ("cavalry", "light_cavalry", "heavy_cavalry")
}


def icon_of(symbol: str, *, blocks: bool, two_tone: bool) -> Icon:
    """The icon of a unit's `symbol_name`. One that we do not know is blank."""
    if two_tone and symbol == "anti_aircraft":  # a thin white arc would be lost in a small black frame
        return ICONS[symbol]._replace(weight=1.8)
    block_icons = _TWO_TONE_BLOCK_ICONS if two_tone else _BLOCK_ICONS
    return (block_icons if blocks else ICONS).get(symbol, _BLANK)
