"""A tool starts a gesture, and a gesture ends in one command."""

from jumpline.model.geometry import Point, shifted
from jumpline.session.command import Command
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Gesture, Handler, Pointer

_LEAST_DRAG = 4  # pixels that tell a drag from a click


class Tool(Handler):
    """A way of working on the map, such as selecting or painting. The canvas has one in hand at a time."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.document = canvas.document

    @property
    def applies(self) -> bool:
        """Whether the scenario has any use for it. If not, it is not offered."""
        return True

    def set_option(self, name: str, value: object) -> None:
        """Change one of the tool's own options."""
        setattr(self, name, value)
        self.canvas.tool_changed.emit()
        self.canvas.refresh_tool()


class Drag(Gesture):
    """Previews its `command` while the pointer is dragged, and applies it at the end."""

    def __init__(self, tool: Tool, start: Pointer) -> None:
        self.tool = tool
        self.document = tool.document
        self.start = self.end = start
        self.dragged = False

    @property
    def moved_by(self) -> Point:
        """How far the pointer is from where the drag began, in metres."""
        return shifted(self.end.at, (-self.start.at[0], -self.start.at[1]))

    def command(self) -> Command | None:
        """What the drag would do if it ended now."""
        return None

    def clicked(self) -> None:
        """Answer a button that was released without a drag."""

    def move(self, pointer: Pointer) -> None:
        self.dragged = self.dragged or not pointer.is_near(self.start.at, _LEAST_DRAG)
        if self.dragged and pointer != self.end:
            self.end = pointer
            if command := self.command():
                self.document.preview(self.document.with_locks(command).previewed(self.document.view))

    def finish(self) -> None:
        if not self.dragged:
            self.clicked()
        elif command := self.command():
            self.document.apply(command)
