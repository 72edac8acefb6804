"""What the window shows while no scenario is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from jumpline.assets import example_paths
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import LANGUAGES, _, language
from jumpline.session.session import Session
from jumpline.sheets.pictures import render_marks
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.icons import icon, with_icon
from jumpline.ui.widgets.text import menu_text, plain_label, tooltip

_THUMBNAIL = QSize(252, 168)
_EXAMPLES_ACROSS = 3


def _thumbnail(path: Path) -> tuple[Path, str, QImage]:
    """An example's path, title and picture. It shows terrain only, so that a player learns nothing from it."""
    scenario = Session.open(path).view
    public = scenario.with_list("terrain", (shape for shape in scenario.terrain if not shape.secret))
    rect = board_rect(public)
    width = _THUMBNAIL.width() * 2
    return path, scenario.title, render_marks([TerrainArtist().marks(public, rect, width / rect.width())], rect, width)


def _table_tile() -> QPushButton:
    """The tile that follows the examples' pictures."""
    tile = with_icon(QPushButton(_("Make me a table…")), "dices")
    tile.setToolTip(tooltip(_("Three tables to pick from, laid out with the terrain that you own.")))
    tile.setFont(plain_label(scale=1.1).font())
    tile.setIconSize(QSize(40, 40))
    tile.setFixedSize(_THUMBNAIL)
    tile.setCursor(Qt.CursorShape.PointingHandCursor)
    return tile


class StartPage(QWidget):
    file_chosen = Signal(object)
    play_chosen = Signal(object)  # an example, or None for a file of the user's
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.new_button = with_icon(QPushButton(_("New scenario…")), "file-plus")
        self.table_button = _table_tile()
        self.map_button = with_icon(QPushButton(_("New from a real map…")), "map")
        self.open_button = with_icon(QPushButton(_("Open a scenario…")), "folder-open")
        self.play_button = with_icon(QPushButton(_("Play a scenario")), "play")
        self.play_menu = QMenu(self)
        self.play_menu.aboutToShow.connect(self._list_games)
        self.play_button.setMenu(self.play_menu)
        self.print_button = with_icon(QPushButton(_("Print templates…")), "printer")
        self.recent = QListWidget()
        self.recent.setAccessibleName(_("Recent files"))
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.itemClicked.connect(self._choose_recent)
        self.recent.itemActivated.connect(self._choose_recent)
        self.examples: list[QToolButton] = []
        self._titles: dict[Path, str] = {}
        self._gallery = QGridLayout()
        self._job = Background(self)
        self._job.finished.connect(self._show_example)
        self._lay_out()

    def _lay_out(self) -> None:
        page = QGridLayout(self)
        page.setHorizontalSpacing(40)
        page.addLayout(self._buttons_column(), 1, 1)
        page.addLayout(self._examples_column(), 1, 2)
        page.setRowMinimumHeight(1, 480)
        page.setColumnMinimumWidth(2, _EXAMPLES_ACROSS * _THUMBNAIL.width() + 40)
        for edge in (0, 3):
            page.setColumnStretch(edge, 1)
            page.setRowStretch(edge, 1)

    def _buttons_column(self) -> QVBoxLayout:
        logo = QLabel()
        logo.setPixmap(icon("jumpline").pixmap(56, 56))
        title = QHBoxLayout()
        title.setSpacing(14)
        title.addWidget(logo)
        title.addWidget(plain_label("Jumpline", bold=True, scale=2.6), 1)
        about = _("Draw a wargame map, place the forces, and see where the paratroops will come down.")
        column = QVBoxLayout()
        column.setSpacing(8)
        column.addLayout(title)
        column.addWidget(plain_label(about, wrap=True, scale=1.1))
        column.addSpacing(14)
        for button in (self.new_button, self.map_button, self.open_button, self.play_button, self.print_button):
            button.setMinimumSize(300, 42)
            button.setIconSize(QSize(20, 20))
            column.addWidget(button)
        column.addSpacing(14)
        column.addWidget(plain_label(_("Recent files"), bold=True))
        column.addWidget(self.recent, 1)
        return column

    def _examples_column(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.addWidget(plain_label(_("Or try an example"), bold=True, scale=1.2))
        row, place = divmod(len(example_paths()), _EXAMPLES_ACROSS)
        self._gallery.addWidget(
            self.table_button, row, place, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        )
        for n in range(_EXAMPLES_ACROSS):  # so that it does not move about as the examples come
            self._gallery.setColumnMinimumWidth(n, _THUMBNAIL.width())
        for n in range(row):
            self._gallery.setRowMinimumHeight(n, _THUMBNAIL.height() + self.fontMetrics().height())
        column.addLayout(self._gallery)
        column.addStretch(1)
        for code, name in LANGUAGES.items():
            if code != language():
                other = QPushButton(name)
                other.clicked.connect(lambda _checked, code=code: self.language_chosen.emit(code))
                column.addWidget(other, 0, Qt.AlignmentFlag.AlignRight)
        return column

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(50, self, self._draw_next)  # not at all, if a file is being opened straight away

    def _draw_next(self) -> None:
        waiting = example_paths()[len(self.examples) :]
        if waiting and self.isVisible() and not self._job.busy:
            self._job.start(lambda _progress: _thumbnail(waiting[0]))

    def _show_example(self, example: tuple[Path, str, QImage]) -> None:
        path, title, image = example
        self._titles[path] = title
        button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon, autoRaise=True)
        title = button.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, _THUMBNAIL.width())
        button.setText(menu_text(title))
        button.setIcon(QPixmap.fromImage(image))
        button.setIconSize(_THUMBNAIL)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self.file_chosen.emit(path))
        self._gallery.addWidget(button, *divmod(len(self.examples), _EXAMPLES_ACROSS), Qt.AlignmentFlag.AlignLeft)
        self.examples.append(button)
        self._draw_next()

    def _list_games(self) -> None:
        if self.play_menu.isEmpty():
            self.play_menu.addAction(_("A file of yours…"), partial(self.play_chosen.emit, None))
            self.play_menu.addSection(_("Examples"))
            for path in example_paths():
                title = self._titles.get(path) or Session.open(path).view.title
                self.play_menu.addAction(menu_text(title), partial(self.play_chosen.emit, path))

    def show_recent(self, paths: list[Path]) -> None:
        self.recent.clear()
        self.recent.setEnabled(bool(paths))
        for path in paths:
            item = QListWidgetItem(f"{path.name}  —  {path.parent.name}", self.recent)
            item.setToolTip(tooltip(str(path)))
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        if not paths:
            self.recent.addItem(_("Scenarios that you open or save appear here."))

    def _choose_recent(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # a click can also count as an activation, after the page has gone
            self.file_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
