"""What Windows and macOS need, as far as it can be tried on any system."""

import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from jumpline.cli import windows
from jumpline.cli.main import main
from jumpline.formats import output
from jumpline.problems import InputError
from jumpline.ui import keys
from jumpline.ui.shell.application import Editor
from samples import MILL


@pytest.mark.parametrize("refusals", [2, 9])
def test_a_save_waits_briefly_for_a_scanner_to_let_go(tmp_path, monkeypatch, refusals):
    path, left, rename = tmp_path / "map.png", iter(range(refusals)), Path.replace
    path.write_bytes(b"old")

    def held(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return rename(draft, target)

    monkeypatch.setattr(output, "RETRY_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", held)
    with nullcontext() if refusals < 4 else pytest.raises(InputError, match="denied"):
        output.write_output(path, b"new")
    assert {each.read_bytes() for each in tmp_path.iterdir()} == {b"new" if refusals < 4 else b"old"}


def test_the_names_of_devices_are_known():
    names = ("con.yaml", "COM1.pdf", "nul.yaml", "aux", "nul", "conquest.yaml", "com10.yaml")
    assert [output.is_reserved_on_windows(name) for name in names] == [True] * 4 + [False] * 3


@pytest.mark.skipif(sys.platform != "win32", reason="other systems allow the name")
def test_a_devices_name_is_refused(cli):
    assert "for a device" in cli("template", "--kind", "compass", "-o", "con.pdf").err


def test_wildcards_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.yaml", "a [1].yaml"):
        Path(name).touch()
    found = windows.with_wildcards_expanded(["check", "*.yaml", "a [1]*", "*.yml"])
    assert found == ["check", "a [1].yaml", "b.yaml", "a [1].yaml", "*.yml"]


def test_a_program_with_no_console_shows_why_it_stopped(monkeypatch):
    shown = []
    monkeypatch.setattr(windows, "show_message", shown.append)
    assert windows.without_a_console(lambda: main(["one.yaml", "two.yaml"])) == 2
    assert "two.yaml" in shown[0]


def test_macos_keeps_its_own_keys_and_their_names(monkeypatch):
    monkeypatch.setattr(keys.sys, "platform", "darwin")
    assert [keys.shortcut_here(each) for each in ("Ctrl+H", "Ctrl+M", "Ctrl+S")] == [
        "Ctrl+Shift+H",
        "Ctrl+Shift+M",
        "Ctrl+S",
    ]
    assert keys.with_key_names("Ctrl+wheel zooms.") == "⌘+wheel zooms."


def test_finder_opens_a_scenario(app, monkeypatch):
    (app.folder / "mill.yaml").write_text(MILL, "utf-8")
    monkeypatch.setattr(Editor, "_new_window", lambda _self, _geometry: app.window)
    editor = Editor(QApplication.instance())
    assert editor.eventFilter(editor, QFileOpenEvent(QUrl.fromLocalFile(app.folder / "mill.yaml")))
    app.qtbot.waitUntil(lambda: app.document.path == app.folder / "mill.yaml")
    editor.deleteLater()
