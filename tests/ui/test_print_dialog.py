"""What follows the system's print dialog, for which a stand-in answers as Qt's does on a Mac."""

import io
from concurrent.futures import wait

import pdfplumber
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from jumpline.ui import jobs, to_printer
from samples import MILL


def print_to_preview(app, monkeypatch, first, last, *answers):
    """Press Print… and choose "Open in Preview". Returns what Preview finds, and what each message said."""
    found = []

    class MacDialog(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            self.printer = printer

        def exec(self):
            path = app.folder / f"{self.printer.docName()}.pdf"
            self.printer.setOutputFileName(str(path))
            self.printer.setFromTo(first, last)
            QTimer.singleShot(0, lambda: found.append(path.read_bytes() if path.exists() else None))
            return QDialog.DialogCode.Accepted

    def wait_as_for_slow_work(futures, timeout=None):
        return wait(futures, 0 if timeout else None)

    app.open(MILL.replace("The mill bridge", "The night of 5/6 June"))
    app.keys("Ctrl+P")
    app.qtbot.waitUntil(lambda: not app.window.print_tab.panel.busy, timeout=30_000)
    monkeypatch.setattr(to_printer, "QPrintDialog", MacDialog)
    monkeypatch.setattr(jobs, "wait", wait_as_for_slow_work)
    shown = app.answering(lambda: app.push("Print…"), *answers)
    app.qtbot.waitUntil(lambda: bool(found))
    return found[0], shown


def test_preview_finds_the_whole_pdf_on_the_next_pass_of_the_event_loop(app, monkeypatch):
    monkeypatch.setattr(to_printer, "_IS_MAC", True)
    data, _shown = print_to_preview(app, monkeypatch, 1, 2)
    assert data.rstrip().endswith(b"%%EOF")
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        assert len(pdf.pages) == 2
        assert "5/6 June" in pdf.pages[0].extract_text()
    assert "2 sheets went to the printer" in app.words()


def test_a_range_past_the_last_sheet_prints_nothing_and_says_why(app, monkeypatch):
    data, (message,) = print_to_preview(app, monkeypatch, 90, 99, "OK")
    assert data is None
    assert "The last sheet is number" in message
