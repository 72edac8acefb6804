"""The Pieces page's list, with the buttons that add, change and remove pieces."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QInputDialog, QMenu, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from jumpline.editing import collection_edits, library, picking
from jumpline.i18n import _, cut_short, few
from jumpline.model.collection import Collection, Piece
from jumpline.model.entities import Shape
from jumpline.problems import InputError, Problem
from jumpline.session.edit_commands import Replace, SetProperty
from jumpline.session.own_terrain import SavedGroup
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.files.my_terrain import own_terrain
from jumpline.ui.map.pieces.collection_files import CollectionFiles
from jumpline.ui.map.pieces.piece_dialog import PieceDialog
from jumpline.ui.map.pieces.shelf import Entry, Shelf
from jumpline.ui.map.pieces.tools import LayLength, PlaceGroup, PlacePiece
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.text import ask_to_confirm, menu_text, plain_label, problem_text, tooltip

_NOTE_LETTERS = 220


class PiecesPage(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._document = canvas, canvas.document
        self._collection = Collection()
        self._stamp: object = None  # of the files as they were last read
        self._tools = PlacePiece(canvas), LayLength(canvas), PlaceGroup(canvas)
        self._files = files = CollectionFiles(self, canvas.document)
        self.list = Shelf()
        self._note = plain_label(wrap=True)
        self.collection_menu, self.add_menu = QMenu(self), QMenu(self)
        self._title = _button("", _("Collection"), self.collection_menu)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.collection_menu.addAction(_("Open a club’s file…"), files.open_club_file)
        self._back = self.collection_menu.addAction(_("Back to my own terrain"), files.use_own)
        self.collection_menu.addAction(_("Save a copy to share…"), lambda: files.save_copy(self._name))
        self.collection_menu.addAction(_("Rename…"), lambda: files.rename(self._collection.name))
        self.collection_menu.addSeparator()
        self.collection_menu.addAction(_("Start from empty"), files.start_empty)
        self.collection_menu.addAction(_("Start from the starter terrain"), files.use_starter)
        self.add_menu.addAction(_("By its size…"), lambda: self._ask_for(None))
        self.add_menu.addAction(_("From the selection…"), self.save_selection)
        self.add_menu.addAction(_("From a spreadsheet…"), files.add_from_spreadsheet)
        self._change = _button(_("Change…"), _("Change this piece"), self._change_piece)
        self._remove = _button("", _("Remove this piece"), self._remove_entry)
        self._remove.setIcon(icon("trash-2"))
        self._lay_out(_button(_("Add"), _("Add pieces"), self.add_menu))
        self.list.taken.connect(self._take_up)
        self.list.currentRowChanged.connect(self._enable_buttons)
        self.list.doubleClicked.connect(self._change_piece)
        files.changed.connect(self._fill)
        self._document.changed.connect(self._show_counts)
        self._document.replaced.connect(self._show_counts)

    def _lay_out(self, add: QPushButton) -> None:
        buttons = QHBoxLayout()
        buttons.setSpacing(2)
        for button, stretch in ((add, 1), (self._change, 1), (self._remove, 0)):
            buttons.addWidget(button, stretch)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for widget in (self._title, self._note, self.list):
            layout.addWidget(widget)
        layout.addLayout(buttons)

    @property
    def _name(self) -> str:
        club_file = own_terrain().club_file
        return self._collection.name or (club_file.stem if club_file else _("My terrain"))

    @property
    def _chosen(self) -> Entry | None:
        return self.list.entry(self.list.currentRow())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_files()
        self._show_counts()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self._follow_files()
        return super().event(event)

    def _follow_files(self) -> None:
        """Read the files again if they have changed, as a club's may at any time."""
        if own_terrain().stamp != self._stamp:
            self._fill()

    def _fill(self) -> None:
        terrain = own_terrain()
        groups, damaged = terrain.read_groups()
        groups = terrain.carry_over(groups)
        self._stamp = terrain.stamp
        doubts: list[Problem] = []
        notes = []
        try:
            self._collection = terrain.read(doubts.append)
        except InputError as error:
            self._collection, doubts = Collection(), list(error.problems)
            notes.append(_("“{name}” cannot be read.").format(name=terrain.file.name))
        if damaged:
            notes.insert(
                0, _("These saved pieces are damaged: {names}.").format(names=few(each.name for each in damaged))
            )
        notes += map(problem_text, doubts[:20])
        if not (notes or self._collection.pieces):
            notes.append(_("You have no pieces yet. Press Add to list what you own."))
        self._note.setText(cut_short(" ".join(notes), _NOTE_LETTERS))
        self._note.setToolTip(tooltip("\n".join([*notes, *map(str, damaged[:5])])))
        self._note.setVisible(bool(notes))
        self._title.setText(menu_text(cut_short(self._name, 28)))
        self._title.setToolTip(tooltip(self._name if terrain.is_starter else f"{self._name}\n{terrain.file}"))
        self._back.setVisible(bool(terrain.club_file))
        self.list.fill(self._collection, groups, self._document.view)
        self._enable_buttons()
        if self._canvas.tool in self._tools:  # what it holds may be gone
            self._canvas.use(self._canvas.usual_tool)

    def _show_counts(self) -> None:
        if self.isVisible():
            self.list.show_counts(self._document.view)

    def _enable_buttons(self) -> None:
        self._change.setEnabled(isinstance(self._chosen, Piece))
        self._remove.setEnabled(isinstance(self._chosen, Piece | SavedGroup))

    def _take_up(self, row: int) -> None:
        rigid, bending, group = self._tools
        entry = self.list.entry(row)
        if isinstance(entry, Piece):
            tool = bending if entry.bends else rigid
            tool.collection, tool.piece = self._collection, entry
            self._canvas.use(tool)
        elif entry is not None:
            group.things = entry.things if isinstance(entry, SavedGroup) else entry
            group.is_ready_made = not isinstance(entry, SavedGroup)
            self._canvas.use(group)

    def _ask_for(self, piece: Piece | None) -> Piece | None:
        """Show a piece's form, and save it. Returns the piece as it was saved."""
        view = self._document.view
        dialog = PieceDialog(self, self._collection, piece, view.types, view.board.table_unit)
        piece = dialog.piece if dialog.exec() else None
        dialog.deleteLater()
        if not piece or not self._files.change(
            lambda old: collection_edits.with_piece(old, piece, view.types.get(piece.type))
        ):
            return None
        saved = self._collection.by_id.get(piece.id) or self._collection.pieces[-1]
        self.list.choose_piece(saved.id)
        return saved

    def _change_piece(self) -> None:
        if isinstance(piece := self._chosen, Piece):
            self._canvas.use(self._canvas.usual_tool)
            if (saved := self._ask_for(piece)) and saved.name != piece.name and not self._document.view.game:
                view = self._document.view
                uids = [each.uid for each in view.terrain if self._collection.piece_of(each, view.board) == saved]
                self._document.apply(SetProperty(uids, "piece_name", saved.name))

    def save_selection(self) -> None:
        """Keep the selection: one shape as a counted piece, and anything else as a group."""
        self._follow_files()
        view = self._document.view
        things = list(view.among(self._document.editable))
        if not picking.extent(view, things):
            self._document.notice.emit(_("Select something on the map first."))
        elif len(things) == 1 and isinstance(shape := things[0], Shape) and not shape.holes:
            piece = collection_edits.piece_like(shape, self._collection.metres_each(view.board))
            if saved := self._ask_for(piece):
                self._tie(shape, piece, saved)
        else:
            name, given = QInputDialog.getText(self, "Jumpline", _("Name of the group:"))
            if given and name.strip():
                group, terrain = library.as_piece(view, self._document.editable, name.strip()), own_terrain()
                self._files.write(lambda: terrain.save_group(group))

    def _tie(self, shape: Shape, measured: Piece, saved: Piece) -> None:
        """Have a shape stand for the piece that was made from it, unless the form changed its size or type."""
        if tied := collection_edits.tied_to(shape, measured, saved):
            self._document.apply(Replace(tied))

    def _remove_entry(self) -> None:
        entry, terrain = self._chosen, own_terrain()
        if not isinstance(entry, Piece | SavedGroup):
            return
        name = self._collection.title_of(entry) if isinstance(entry, Piece) else entry.things.title
        if ask_to_confirm(self, _("Remove “{name}” from your pieces?").format(name=name), _("Remove")):
            if isinstance(entry, Piece):
                self._files.change(lambda collection: collection_edits.without_piece(collection, entry.id))
            else:
                self._files.write(lambda: terrain.remove_group(entry.path))


def _button(text: str, name: str, act: QMenu | Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))
    button.setMinimumWidth(30)
    if isinstance(act, QMenu):
        button.setMenu(act)
    else:
        button.clicked.connect(act)
    return button
