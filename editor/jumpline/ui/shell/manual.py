"""The manual and the list of shortcuts, offline."""

import html
from typing import Any

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QAction, QColor, QImage, QKeySequence, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from jumpline.assets import shipped
from jumpline.i18n import _, language
from jumpline.ui.keys import with_key_names
from jumpline.ui.shell.parts import WindowParts

_WIDTH = 820


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.sourceChanged.connect(self._colour_links)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._colour_links()

    def _colour_links(self) -> None:
        """Qt leaves them a deep blue, which cannot be read in a dark theme."""
        colour, block, links = QTextCharFormat(), self.document().begin(), []
        colour.setForeground(QColor("#8ec5ff" if self.palette().base().color().lightness() < 128 else "#0b57b8"))
        while block.isValid():
            links += [
                (block.position() + each.start, each.length) for each in block.textFormats() if each.format.isAnchor()
            ]
            block = block.next()
        for start, length in links:
            cursor = QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(colour)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        if type != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(type, name)
        image = QImage(str(shipped("docs", "images", QUrl(name).fileName())))
        ratio = self.devicePixelRatioF()
        image = image.scaledToWidth(round((_WIDTH - 90) * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


def _show(parent: QWidget, title: str, pages: QTextBrowser, *, with_contents: bool = False) -> None:
    dialog, buttons = QDialog(parent), QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    pages.setAccessibleName(title)
    pages.document().setDocumentMargin(18)
    if with_contents:
        buttons.addButton(_("Contents"), QDialogButtonBox.ButtonRole.ResetRole).clicked.connect(
            lambda: _open(pages, "index.md")
        )
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(pages)
    layout.addWidget(buttons)
    dialog.resize(_WIDTH, 660)
    dialog.show()


def _open(pages: QTextBrowser, name: str) -> None:
    pages.setSource(QUrl.fromLocalFile(str(shipped("docs", name))))


def show_manual(parent: QWidget) -> None:
    pages = _Pages()
    _open(pages, "guia.md" if language() == "es" else "index.md")
    _show(parent, _("Manual"), pages, with_contents=True)


def show_shortcuts(window: WindowParts) -> None:
    bench, tabs = window.workbench, window.workbench.every_tab()
    groups = {_("Menus"): [action for action in window.children() if isinstance(action, QAction)]}
    groups |= {_(tab.title): list(bench.tools[tab].actions.values()) for tab in tabs}
    rows = [
        f"<tr><td>{html.escape(_(tab.title))}</td><td><b>{with_key_names('Ctrl')}+{n}</b></td></tr>"
        for n, tab in enumerate(tabs, 1)
    ]
    for title, actions in groups.items():
        rows += [f"<tr><td><h3>{html.escape(title)}</h3></td></tr>"] if actions else []
        for action in actions:
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                rows.append(f"<tr><td>{html.escape(action.iconText())}</td><td><b>{html.escape(keys)}</b></td></tr>")
    pages = QTextBrowser()
    pages.setHtml(f"<table cellpadding=3>{''.join(rows)}</table>")
    _show(window, _("Shortcuts"), pages)
