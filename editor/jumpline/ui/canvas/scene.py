"""The scene is only a view: passive items, kept in step with the scenario."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from jumpline.drawing.marks import Mark, bounds_of, paint
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.model.entities import Entity
from jumpline.model.view import View

UNDER_PIECES, OVER_PIECES = -1.0, 1e9


class MarksItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self._bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def show_marks(self, marks: Sequence[Mark], bounds: QRectF | None = None) -> None:
        self.prepareGeometryChange()
        self.marks, self._bounds = marks, bounds_of(marks) if bounds is None else bounds
        self.setVisible(bool(marks))
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint(painter, self.marks)


class MapScene(QGraphicsScene):
    """Every item is held in a dict and none has a parent: PySide deletes an item that Python lets go of."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.pieces: dict[int, tuple[Entity, MarksItem]] = {}
        self.overlays: dict[str, MarksItem] = {}
        self._setting: object = None
        self.nameless: int | None = None  # a unit whose name would hide what is drawn round it

    def show_scenario(self, scenario: View) -> None:
        setting, old, self.pieces = (scenario.board, scenario.sides, self.nameless), self.pieces, {}
        for height, piece in enumerate(pieces_of(scenario)):
            shown, item = old.pop(piece.uid, None) or (None, self._new_item())
            if setting != self._setting or (shown is not piece and shown != piece):
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
                item.show_marks(piece_marks(scenario, piece, named=piece.uid != self.nameless))
            item.setZValue(height)
            self.pieces[piece.uid] = piece, item
        for _piece, item in old.values():
            self.removeItem(item)
        self._setting = setting

    def overlay(self, name: str, marks: Sequence[Mark], height: float = OVER_PIECES, *, steady: bool = False) -> None:
        """Marks that are not part of the map, such as handles. They replace any shown under that name.

        `steady` marks outlast many frames, and so are kept as a picture.
        """
        if name not in self.overlays:
            self.overlays[name] = self._new_item()
        item = self.overlays[name]
        item.setZValue(height)
        if steady:
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        item.show_marks(marks, None if steady else self.sceneRect())

    def _new_item(self) -> MarksItem:
        item = MarksItem()
        self.addItem(item)
        return item
