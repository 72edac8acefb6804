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
        """Give links a colour that suits the theme. Qt's deep blue cannot be read in a dark one."""
        colour = QTextCharFormat()
        colour.setForeground(QColor("#8ec5ff" if self.palette().base().color().lightness() < 128 else "#0b57b8"))
        links = []
        block = self.document().begin()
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


def _show_pages(parent: QWidget, title: str, pages: QTextBrowser, *, with_contents: bool = False) -> None:
    dialog = QDialog(parent)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    pages.setAccessibleName(title)
    pages.document().setDocumentMargin(18)
    if with_contents:
        contents = buttons.addButton(_("Contents"), QDialogButtonBox.ButtonRole.ResetRole)
        contents.clicked.connect(lambda: _open_page(pages, "index.md"))
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(pages)
    layout.addWidget(buttons)
    dialog.resize(_WIDTH, 660)
    dialog.show()


def _open_page(pages: QTextBrowser, name: str) -> None:
    pages.setSource(QUrl.fromLocalFile(str(shipped("docs", name))))


def show_manual(parent: QWidget) -> None:
    pages = _Pages()
    _open_page(pages, "guia.md" if language() == "es" else "index.md")
    _show_pages(parent, _("Manual"), pages, with_contents=True)


def _shortcut_row(name: str, keys: str) -> str:
    return f"<tr><td>{html.escape(name)}</td><td><b>{html.escape(keys)}</b></td></tr>"


def show_shortcuts(window: WindowParts) -> None:
    bench = window.workbench
    tabs = window.workbench.every_tab()
    groups = {_("Menus"): [action for action in window.children() if isinstance(action, QAction)]}
    groups |= {_(tab.title): list(filter(QAction.isVisible, bench.tools[tab].actions.values())) for tab in tabs}
    rows = [_shortcut_row(_(tab.title), with_key_names(f"Ctrl+{n}")) for n, tab in enumerate(tabs, 1)]
    for title, actions in groups.items():
        if actions:
            rows.append(f"<tr><td><h3>{html.escape(title)}</h3></td></tr>")
        for action in actions:
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                rows.append(_shortcut_row(action.iconText(), keys))
    pages = QTextBrowser()
    pages.setHtml(f"<table cellpadding=3>{''.join(rows)}</table>")
    _show_pages(window, _("Shortcuts"), pages)
