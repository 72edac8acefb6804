"""What a tab gives the window."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from jumpline.model.view import View
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.tool import Tool


class Tab(QObject):
    """One job of the window, with its tools and the panels beside the map."""

    title = ""
    tools: Sequence[Sequence[Tool]] = ()  # in groups
    commands: Sequence[str] = ()  # menu commands that stand beside the tools
    actions: Sequence[QAction] = ()  # buttons of its own there
    left: QWidget | None = None
    right: QWidget | None = None
    centre: QWidget | None = None  # shown in place of the map
    right_width = 306  # pixels, until the user drags the divider
    is_bare = False  # the map has no rulers and no status bar, so that it is as large as it can be
    edits_map = False  # whether the Edit menu acts on the selection here
    copies_forces = False  # whether it has no map, but Cut, Copy and Paste act on its sides, formations and units

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.document = canvas.document
        self.active = False

    @property
    def usual_tool(self) -> Tool:
        """The tool that Esc goes back to."""
        return self.tools[0][0] if self.tools else Tool(self.canvas)

    def as_shown(self, view: View) -> View:
        """The scenario as this tab shows it on the map."""
        return view

    def take_focus(self) -> None:
        """Put the cursor in whatever is waiting to be typed, after a handover."""

    def set_active(self, active: bool) -> None:
        self.active = active
