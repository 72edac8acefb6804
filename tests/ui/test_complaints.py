"""A field that refuses its text says why, however it is left."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from games import RAID


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Tab], ids=["Enter", "Tab"])
def test_the_reason_is_still_shown_once_the_focus_has_moved(app, key):
    app.open(RAID)
    app.type("Turns", "six", end=key)
    app.qtbot.wait(50)
    assert (QToolTip.isVisible(), "six" in QToolTip.text(), app.scenario.turns) == (True, True, None)
    QToolTip.hideText()
