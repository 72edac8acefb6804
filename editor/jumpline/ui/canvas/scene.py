"""The scene is only a view: passive items, kept in step with the scenario."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from jumpline.drawing import furniture, paths
from jumpline.drawing.lettering.layout import Lettering, lettering_of
from jumpline.drawing.lettering.names import Name
from jumpline.drawing.marks import Group, Ink, Mark, bounds_of, paint
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.style import style_of
from jumpline.model.entities import KINDS, Entity
from jumpline.model.geometry import Point
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

UNDER_PIECES = -1.0
OVER_PIECES = 1e9
OVER_NAMES = OVER_PIECES - 0.5  # and under the handles
_LARGEST_PICTURE = 1000  # pixels
_VEILS = ("survey veil", "moving shade", "shade", "approach veil", "hidden ground")  # in order of precedence


class MarksItem(QGraphicsItem):
    """An item that paints a list of marks, and takes no clicks."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self._bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def show_marks(self, marks: Sequence[Mark], bounds: QRectF | None = None) -> None:
        self.prepareGeometryChange()
        self.marks = marks
        self._bounds = bounds_of(marks) if bounds is None else bounds
        self.setVisible(bool(marks))
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint(painter, self.marks)


def _letters_alike(old: View, new: View) -> bool:
    """Whether two versions have their names in the same places.

    Versions of a scenario share the lists that an edit left alone.
    """
    parts = ("board", "terrain_types", *(kind.list_name for kind in KINDS))
    return old.style == new.style and all(getattr(old, part) is getattr(new, part) for part in parts)


def _numbers_under(lettering: Lettering) -> list[Mark]:
    """The list, under the sheet, of the things that are numbered on the map instead of named."""
    if not lettering.numbered:
        return []
    board = lettering.view.board
    style = style_of(lettering.view)
    dot = Sizes.of(board).dot
    sheet = furniture.sheet_rect(board)
    width = sheet.width() / dot - 2 * furniture.MARGIN
    marks, height = furniture.number_list(lettering.numbered, width, style)
    paper = Ink(paths.box(-furniture.MARGIN, -1, width + 2 * furniture.MARGIN, height + 6), style["paper"])
    return [Group([paper, *marks], (sheet.left() + furniture.MARGIN * dot, sheet.bottom()), dot)]


class MapScene(QGraphicsScene):
    """The pieces, the names and the overlays.

    Every item is held in a dict and none has a parent: PySide deletes an item that Python lets go of.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.pieces: dict[int, tuple[Entity, MarksItem]] = {}
        self.names: dict[int, tuple[Name, MarksItem]] = {}
        self.lettering: Lettering | None = None  # as of the last time that nothing was being dragged
        self.overlays: dict[str, MarksItem] = {}
        self._setting: object = None
        self._stretching = False
        self.nameless: int | None = None  # a unit whose name would hide what is drawn round it

    def show_scenario(self, scenario: View, *, dragging: bool = False) -> None:
        """Bring the items into step with the scenario. While `dragging`, names only follow their things."""
        self._show_pieces(scenario)
        if self.lettering is None or not (dragging or _letters_alike(self.lettering.view, scenario)):
            self.lettering = lettering_of(scenario, self.lettering)
            self.overlay("numbers", _numbers_under(self.lettering), steady=True)
        self._show_names(self.lettering.following(scenario))

    def _show_pieces(self, scenario: View) -> None:
        setting = (scenario.board, scenario.sides, scenario.style)  # what every piece's look depends on
        old = self.pieces
        self.pieces = {}
        for height, piece in enumerate(pieces_of(scenario)):
            shown, item = old.pop(piece.uid, None) or (None, self._new_item())
            if setting != self._setting or (shown is not piece and shown != piece):
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
                item.show_marks(piece_marks(scenario, piece))
            item.setZValue(height)
            self.pieces[piece.uid] = piece, item
        for _piece, item in old.values():
            self.removeItem(item)
        self._setting = setting

    def _show_names(self, lettering: Lettering) -> None:
        old = self.names
        self.names = {}
        for uid, name in lettering.names.items():
            shown, item = old.pop(uid, None) or (None, self._new_item())
            if shown is not name and shown != name:
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
                item.setZValue(OVER_PIECES - 1)
                item.show_marks(name.marks())
            item.setVisible(uid != self.nameless)
            self.names[uid] = name, item
        for _name, item in old.values():
            self.removeItem(item)

    def stretch_names(self, pixel: float | None) -> None:
        """While a zoom lasts, each name is one picture, of `pixel` metres to a pixel. None makes them sharp again."""
        if (pixel is not None) == self._stretching:
            return
        self._stretching = pixel is not None
        for _name, item in self.names.values():
            size = item.boundingRect().toAlignedRect().size() / pixel if pixel else None
            if size and 0 < size.width() < _LARGEST_PICTURE and 0 < size.height() < _LARGEST_PICTURE:
                item.setCacheMode(QGraphicsItem.CacheMode.ItemCoordinateCache, size)
            else:
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def named_at(self, at: Point) -> int | None:
        """The uid of the thing whose name is written there."""
        return self.lettering.thing_at(at) if self.lettering else None

    def overlay(self, name: str, marks: Sequence[Mark], height: float = OVER_PIECES, *, steady: bool = False) -> None:
        """Show marks that are not part of the map, such as handles, in place of any shown under that name.

        `steady` marks outlast many frames, and so are kept as a picture.
        """
        if name not in self.overlays:
            self.overlays[name] = self._new_item()
        item = self.overlays[name]
        item.setZValue(height)
        if steady:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        item.show_marks(marks, None if steady else self.sceneRect())

    def veil(self, name: str, marks: Sequence[Mark], *, steady: bool = True) -> None:
        """Offer an overlay of dead ground. Two could not be told apart, so only the first of `_VEILS` is shown."""
        self.overlay(name, marks, UNDER_PIECES - 2, steady=steady)
        offered = [item for each in _VEILS if (item := self.overlays.get(each)) and item.marks]
        for item in offered:
            item.setVisible(item is offered[0])

    def _new_item(self) -> MarksItem:
        item = MarksItem()
        self.addItem(item)
        return item
