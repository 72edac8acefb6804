"""The frame round a selection, with handles that resize and turn it."""

from dataclasses import dataclass

import numpy as np

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.editing import picking
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Picture
from jumpline.model.geometry import Bounds, Point
from jumpline.model.sizes import Sizes
from jumpline.model.transform import Transform
from jumpline.session.command import Command
from jumpline.session.edit_commands import Reshape
from jumpline.ui.canvas.pointer import ACCENT, Pointer, Remark, knob
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.document import Document

_CLEAR = 13  # pixels, which keeps these handles off the shape's own points
_GRIPS = [(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1) if (x, y) != (0.5, 0.5)]


@dataclass(frozen=True)
class Frame:
    bounds: Bounds
    pixel: float

    @classmethod
    def around(cls, document: Document, pixel: float) -> "Frame | None":
        """The frame round the selection.

        A single unit, label or objective has none: it has handles of its own, or no size. Nor has a selection with
        points of other things, which can only be moved.
        """
        if document.taken_points:
            return None
        editable = document.editable
        things = [thing for thing in document.selected if thing.uid in editable]
        wanted = len(things) > 1 or any(thing.handles(Sizes.of(document.view.board), pixel).framed for thing in things)
        bounds = picking.extent(document.shown, things) if wanted else None
        return cls(bounds, pixel) if bounds else None

    def point(self, share: Point, clear: float = 0) -> Point:
        """The point at a `share` of the width and the height, of the frame grown by `clear` pixels all round."""
        west, north, east, south = self.bounds
        across, down = share[0] - 0.5, share[1] - 0.5
        aside = 2 * clear * self.pixel
        x = (west + east) / 2 + across * (east - west + aside)
        y = (north + south) / 2 + down * (south - north + aside)
        return x, y

    @property
    def turner(self) -> Point:
        """Where the handle is that turns the selection."""
        return self.point((0.5, 0), _CLEAR + 20)

    def marks(self) -> list[Mark]:
        border = paths.polygon(self.point(corner, _CLEAR) for corner in ((0, 0), (1, 0), (1, 1), (0, 1)))
        border.addPath(paths.line(self.point((0.5, 0), _CLEAR), self.turner))
        grips = [knob(self.point(grip, _CLEAR), self.pixel * 0.75) for grip in _GRIPS]
        return [Ink(border, line=ACCENT, width=-1, dashes=(3, 3)), *grips, knob(self.turner, self.pixel, "#7fd67f")]

    def drag(self, tool: Tool, pointer: Pointer) -> Drag | None:
        """The gesture that a press here starts, if it is on a handle."""
        if pointer.is_near(self.turner):
            return _Rotate(tool, pointer, self)
        grip = next((grip for grip in _GRIPS if pointer.is_near(self.point(grip, _CLEAR))), None)
        return _Resize(tool, pointer, self, grip) if grip else None


class _Rotate(Drag):
    def __init__(self, tool: Tool, start: Pointer, frame: Frame) -> None:
        super().__init__(tool, start)
        self.centre = frame.point((0.5, 0.5))

    def command(self) -> Command:
        by = Transform(self.centre, turn=self.end.heading_from(self.centre))
        return Reshape(self.document.editable, by, self.end.snap.cells is not None, called=_("Turn"))

    def callout(self) -> Remark | None:
        return Remark(f"{self.end.heading_from(self.centre):.0f}°") if self.dragged else None


class _Resize(Drag):
    def __init__(self, tool: Tool, start: Pointer, frame: Frame, grip: Point) -> None:
        super().__init__(tool, start)
        self.anchor = frame.point((1 - grip[0], 1 - grip[1]))
        self.grip = grip
        self.size = np.subtract(frame.bounds[2:], frame.bounds[:2])
        self.hint = _("Hold Shift to keep the proportions.")

    @property
    def scale(self) -> Point:
        outwards = np.subtract(self.grip, 0.5) * 2  # on each axis -1, 0 or 1: which way the grip makes it grow
        growth = outwards * [self.end.snap.length(each) for each in self.moved_by]
        scale = (1 + growth / self.size.clip(1e-9)).clip(0.02, 1000)
        if self.end.shift or isinstance(self.document.single, Picture):
            scale[:] = scale[outwards != 0].max()
        return float(scale[0]), float(scale[1])

    def command(self) -> Command:
        return Reshape(self.document.editable, Transform(self.anchor, self.scale), self.end.snap.cells is not None)

    def callout(self) -> Remark | None:
        size = measures.size_text(self.document.view.board, *self.size * self.scale)
        return Remark("", size) if self.dragged else None
