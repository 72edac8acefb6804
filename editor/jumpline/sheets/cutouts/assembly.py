"""The small picture, in a sheet's margin, of how a split piece goes together."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from shapely import affinity

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.sheets.cutouts.splitting import Split
from jumpline.sheets.pages import BLACK

_MOST_PIECES, _GAP = 2, 2.0
_LEAST_NUMBERED = 2.5  # square millimetres of the picture


class Assembly:
    """A piece's parts, the right way up, with the number of the sheet that has each."""

    def __init__(self, split: Split, sheets: Sequence[int]) -> None:
        self._parts = [affinity.rotate(part.own, -split.angle, (0, 0)) for part in split.parts]
        self._paths = [paths.path_of(part) for part in self._parts]
        self._sheets = sheets
        self.area = sum(part.area for part in self._parts)

    def draw(self, sheet: int, room: QRectF) -> list[Mark]:
        """Draws it against the right of a room, with one sheet's parts shaded."""
        lefts, tops, rights, bottoms = zip(*(part.bounds for part in self._parts), strict=True)
        scale = min(room.width() / (max(rights) - min(lefts)), room.height() / (max(bottoms) - min(tops)))
        x, y = room.right() - scale * max(rights), room.center().y() - scale * (min(tops) + max(bottoms)) / 2
        outlines: list[Mark] = []
        numbers: list[Mark] = []
        for part, path, number in zip(self._parts, self._paths, self._sheets, strict=True):
            outlines.append(Ink(path, "#c4c4c4" if number == sheet else None, BLACK, 0.15 / scale))
            if part.area * scale**2 >= _LEAST_NUMBERED:
                middle = part.representative_point()
                at = (x + scale * middle.x, y + scale * middle.y)
                numbers.append(Text(str(number), at, 2.6, "bold", BLACK, halo=True))
        return [Group(outlines, (x, y), scale), *numbers]


def draw_assemblies(assemblies: Sequence[Assembly], sheet: int, room: QRectF) -> list[Mark]:
    """Draws the largest of the pieces that a sheet has parts of, side by side."""
    shown = sorted(assemblies, key=lambda each: -round(each.area))[:_MOST_PIECES]
    step = room.width() / len(shown)
    return [
        mark
        for n, each in enumerate(shown)
        for mark in each.draw(sheet, QRectF(room.left() + n * step + _GAP, room.top(), step - _GAP, room.height()))
    ]
