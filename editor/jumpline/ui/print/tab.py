"""The Print tab."""

from jumpline.i18n import N_
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.print.print_panel import PrintPanel


class PrintTab(Tab):
    title = N_("Print")

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.panel = self.centre = PrintPanel(self.document)
