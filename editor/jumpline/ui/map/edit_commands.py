"""The Edit menu."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from jumpline.editing import picking
from jumpline.editing.outlines import Vertex
from jumpline.editing.snapping import Snap
from jumpline.editing.taking.copying import copy_things, with_all_under
from jumpline.editing.taking.places import lies_on_its_twin
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.i18n import _
from jumpline.model.entities import Division, Layer, Side, Unit
from jumpline.model.geometry import Point
from jumpline.problems import InputError
from jumpline.session.edit_commands import Paste, Remove, RemoveFigure, Restack
from jumpline.session.terrain_commands import Merge, RemoveVertex
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.tools import tracing


class EditCommands(QObject):
    """What the Edit, Arrange and Shape menus do to the selection."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._document = canvas.document
        self._copied = ""
        self._copied_by: str | None = None
        self._pastes = 0  # since the copy; each lands a step further on
        self._document.replaced.connect(self._forget_secrets)
        self._document.replaced.connect(self._start_pasting_afresh)

    def _start_pasting_afresh(self) -> None:
        self._pastes = 0

    def _forget_secrets(self) -> None:
        """Clear the clipboard of what one viewer copied, so that another cannot paste it."""
        clipboard = QGuiApplication.clipboard()
        if self._document.viewer not in (None, self._copied_by) and self._copied and clipboard.text() == self._copied:
            clipboard.clear()

    def _chosen(self) -> set[int]:
        """The selected things, and all that is under the sides and formations among them, that are the viewer's."""
        view = self._document.view
        return {each.uid for each in view.among(with_all_under(view, self._document.editable)) if view.may_edit(each)}

    def copy(self) -> None:
        self._copied = scenario_text(copy_things(self._document.view, self._chosen()))[0]
        self._copied_by = self._document.viewer
        self._pastes = 0
        QGuiApplication.clipboard().setText(self._copied)

    def cut(self) -> None:
        self.copy()
        self._pastes = -1  # the first paste puts it back where it was
        self._document.apply(Remove(self._chosen(), called=_("Cut")))

    def paste(self) -> None:
        """Paste whatever the clipboard holds: a picture to trace, part of a scenario, or a table of units."""
        clipboard = QGuiApplication.clipboard()
        text = clipboard.text()
        # A spreadsheet offers a picture of its cells too, and a browser the picture's address.
        if "\t" not in text:
            image = clipboard.image()
            if not image.isNull():
                tracing.paste_picture(self._canvas, image)
                return
        try:
            part = read_scenario(text).scenario
        except InputError:
            from jumpline.ui.files.importing.order_of_battle import paste_order_of_battle

            if not paste_order_of_battle(self._canvas, self._document, text):
                self._document.notice.emit(_("The clipboard holds nothing that can go on the map."))
            return
        self._pastes += 1
        if self._pastes == 1 and not lies_on_its_twin(self._document.view, part):
            self._pastes = 0  # in another scenario it keeps its place
        self._add(Paste(part, self._offset(self._pastes)))

    def duplicate(self) -> None:
        """Copy the selection beside itself. A side or a formation among it becomes a second one."""
        view, selected = self._document.view, self._document.selected
        joins = dict.fromkeys(each.id for each in selected if isinstance(each, Side))
        doubled = {each.id for each in selected if isinstance(each, Division)}
        self._add(
            Paste(copy_things(view, self._chosen()), self._offset(1), joins, doubled=doubled, called=_("Duplicate"))
        )

    def _offset(self, steps: int) -> Point:
        board = self._document.view.board
        share = max(self._canvas.snap_cells, 0.5)
        x, y = Snap.to(board, share, 0).shift((board.cell * share, board.cell * share))
        return x * steps, y * steps

    def _add(self, command: Paste) -> None:
        if self._document.add(command):
            self._canvas.use(self._canvas.usual_tool)
            if bounds := picking.extent(self._document.view, self._document.selected):
                self._canvas.reveal(bounds)

    def delete(self) -> None:
        """Remove the selected figure or point, or else the selected things."""
        document = self._document
        thing = self._document.single
        part = self._document.part
        document.select(document.selection)
        if isinstance(thing, Unit) and isinstance(part, int):
            document.apply(RemoveFigure(thing, part))
        elif thing and isinstance(part, Vertex):
            document.apply(RemoveVertex(thing.uid, part))
        else:
            takes_forces = any(isinstance(each, Side) for each in document.selected)
            if document.apply(Remove(document.editable)) and takes_forces:
                document.notice.emit(_("The side’s units and divisions went with it. Undo brings them back."))

    def select_all(self) -> None:
        view = self._document.workable
        self._canvas.use(self._canvas.usual_tool)
        self._document.select(thing.uid for thing in view.on(Layer.GROUND, Layer.REGION, Layer.PIECE))

    def restack(self, *, up: bool, fully: bool = False) -> None:
        """Raise or lower the selection by one place, or `fully`."""
        label = _("Raise") if up else _("Lower")
        self._document.apply(Restack(self._document.editable, up, fully, called=label))

    def merge(self) -> None:
        """Merge the selected shapes, and say so if some could not be."""
        chosen = self._document.editable
        self._document.apply(Merge(chosen))
        left = [shape for shape in self._document.view.terrain if shape.uid in chosen]
        if len(left) > 1 and self._document.editable != chosen:
            self._document.notice.emit(_("Shapes that are apart, or of unlike terrain, were left as they were."))

    def show_and_unlock_all(self) -> None:
        self._document.toggle("hidden", self._document.hidden)
        self._document.toggle("locked", self._document.locked)
