"""The pictures of the tables on offer: a card for each, and a large one on which pieces are kept."""

from collections.abc import Collection, Iterable

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QRegion, QTransform
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from jumpline.drawing import paths
from jumpline.drawing.courses import flowing
from jumpline.editing.picking import terrain_at
from jumpline.i18n import _
from jumpline.model.collection import CROSSINGS
from jumpline.model.crossings import drawn_as
from jumpline.model.entities import Shape
from jumpline.model.sizes import Sizes
from jumpline.ui.files.table_making.offer import Offer
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.text import plain_label, tooltip

_KEPT, _HALO = QColor("#e8590c"), QColor("white")
_WELL, _POORLY = "#2b8a3e", "#d9770b"
_REACH = 4  # pixels, within which a click finds a thin piece


class Picture(QWidget):
    """A table's picture, as large as fits; or some words, while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.offer: Offer | None = None
        self.words = ""
        self._scaled = QImage()

    def show_offer(self, offer: Offer | None, words: str = "") -> None:
        if offer is not self.offer:
            self._scaled = QImage()
        self.offer, self.words = offer, words
        self.update()

    def _frame(self, offer: Offer) -> QRectF:
        size = offer.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF((self.width() - size.width()) // 2, (self.height() - size.height()) // 2), size)

    def from_board(self) -> QTransform:
        """What takes metres on the board to this widget's pixels."""
        assert self.offer
        frame = self._frame(self.offer)
        scale = max(frame.width(), 1) / self.offer.view.board.width
        return QTransform(scale, 0, 0, scale, frame.left(), frame.top())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.offer is None:
                painter.fillRect(self.rect(), self.palette().alternateBase())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self.words)
                return
            frame = self._frame(self.offer)
            pixels = (frame.size() * self.devicePixelRatioF()).toSize()
            if self._scaled.size() != pixels:  # a painter's own shrinking is coarse
                self._scaled = self.offer.picture.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(frame, self._scaled)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(frame.adjusted(0, 0, -1, -1))


class KeepingPicture(Picture):
    """The chosen table. A click keeps a piece or lets it go, and a drag does the same to all that it passes over."""

    keeping_wanted = Signal(int, bool)  # a shape's uid, and whether to keep it

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setMinimumSize(360, 240)
        self.setAccessibleName(_("The chosen table"))
        self._kept: Collection[int] = ()
        self._hovered: Shape | None = None
        self._drag_keeps: bool | None = None  # as the first piece that the drag met decided
        self._dragged_to = QPointF()
        self._outlines = QImage()

    def show_offer(self, offer: Offer | None, words: str = "") -> None:
        if offer is not self.offer:
            self._hovered, self._outlines = None, QImage()
        super().show_offer(offer, words)

    def show_kept(self, uids: Collection[int]) -> None:
        if uids != self._kept:
            self._kept, self._outlines = uids, QImage()
        self.update()

    def _shape_at(self, pixel: QPointF) -> Shape | None:
        if self.offer is None:
            return None
        to_board, _is_invertible = self.from_board().inverted()
        at = to_board.map(pixel)
        view, point = self.offer.view, (at.x(), at.y())
        return terrain_at(view, point, _REACH * to_board.m11()) if view.board.holds(point) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag_keeps, self._dragged_to = None, event.position()
        self.mouseMoveEvent(event)

    def _drag_to(self, pixel: QPointF) -> None:
        """Go over the whole way from the last place, since a quick hand jumps over hedges."""
        way = QLineF(self._dragged_to, pixel)
        self._dragged_to, steps = pixel, int(way.length() / _REACH) + 1
        for shape in filter(None, (self._shape_at(way.pointAt(n / steps)) for n in range(1, steps + 1))):
            if self._drag_keeps is None:
                self._drag_keeps = shape.uid not in self._kept
            if self._drag_keeps != (shape.uid in self._kept):
                self.keeping_wanted.emit(shape.uid, self._drag_keeps)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._drag_to(event.position())
        shape = self._shape_at(event.position())
        if shape is not self._hovered and self.offer:
            self._hovered = shape
            self.setCursor(Qt.CursorShape.PointingHandCursor if shape else Qt.CursorShape.ArrowCursor)
            self.setToolTip(tooltip(shape.name or shape.piece_name or self.offer.view.title_of(shape)) if shape else "")
            self.update()

    def leaveEvent(self, event: object) -> None:
        self._hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.offer is None:
            return
        pixels = self.size() * self.devicePixelRatioF()
        if self._outlines.size() != pixels:  # kept as a picture, since a town has thousands
            self._outlines = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
            self._outlines.setDevicePixelRatio(self.devicePixelRatioF())
            self._outlines.fill(0)
            with QPainter(self._outlines) as painter:
                self._outline(painter, self.offer, [each for each in self.offer.view.terrain if each.uid in self._kept])
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._outlines)
            self._outline(painter, self.offer, [self._hovered] if self._hovered else [])

    def _outline(self, painter: QPainter, offer: Offer, shapes: Iterable[Shape]) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        view, to_pixels, room = offer.view, self.from_board(), QRegion(self._frame(offer).toRect())
        for name in offer.names:
            room -= QRegion(to_pixels.mapRect(name).toRect())
        painter.setClipRegion(room)
        spans = [each.geometry for each in view.terrain if drawn_as(view.types[each.type]) in CROSSINGS]
        pinned, grain = shapely.GeometryCollection(spans), Sizes.of(view.board).grain
        for shape in shapes:
            drawn = flowing(shape, pinned).area if shape.path else shape.as_drawn(grain).geometry
            outline = to_pixels.map(paths.path_of(shapely.simplify(drawn, 0.2 / to_pixels.m11())))
            painter.strokePath(outline, QPen(_HALO, 4))
            if shape.uid in self._kept:
                painter.strokePath(outline, QPen(_KEPT, 2.2))


class Card(QAbstractButton):
    """One of the tables to pick from, with its seed and how it fares."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.picture = Picture()
        self.title = plain_label(bold=True)
        self.sign = QLabel()
        self.sentence = plain_label(wrap=True, scale=0.9)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setFixedHeight(self.sentence.fontMetrics().lineSpacing() * 3)
        head = QHBoxLayout()
        head.addWidget(self.title, 1)
        head.addWidget(self.sign)
        column = QVBoxLayout(self)
        column.setContentsMargins(9, 6, 9, 5)
        column.setSpacing(3)
        column.addLayout(head)
        column.addWidget(self.picture, 1)
        column.addWidget(self.sentence)
        self.setFixedWidth(290)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), 200)

    def show_offer(self, offer: Offer | None, seed: int, *, is_judged: bool) -> None:
        """Show a table, or a blank for one to come. A sign says how it fares, if it `is_judged` or has a warning."""
        self.setEnabled(offer is not None)
        self.picture.show_offer(offer)
        self.title.setText(_("Seed {seed}").format(seed=seed))
        sentence = offer.table.sentence if offer else ""
        self.sentence.setText(self._cut_to_fit(sentence))
        self.setToolTip(tooltip(sentence))
        self.setAccessibleName(self.title.text())
        self.setAccessibleDescription(sentence)
        self.sign.clear()
        if offer and (is_judged or offer.table.verdict.warnings):
            sign = icon("circle-check", _WELL) if offer.table.verdict.fares_well else icon("triangle-alert", _POORLY)
            self.sign.setPixmap(sign.pixmap(16, 16))

    def _cut_to_fit(self, text: str) -> str:
        words, metrics = text.split(" "), self.sentence.fontMetrics()
        width, height = self.width() - 20, self.sentence.maximumHeight()
        while len(words) > 1 and metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height() > height:
            words.pop()
            text = " ".join(words) + "…"
        return text

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_chosen = self.isChecked() and self.isEnabled()
            edge = palette.highlight() if is_chosen or self.hasFocus() else palette.mid()
            painter.setPen(QPen(edge, 3 if is_chosen else 1))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6)
