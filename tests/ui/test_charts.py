"""The charts of the odds."""

import numpy as np
from PySide6.QtGui import QFontMetrics

from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.ui.jump.charts import Expected


def test_a_long_name_of_an_outcome_clears_its_figure(qtbot, monkeypatch):
    monkeypatch.setitem(OUTCOME_NAMES, Outcome.RETURNING, "Vuelve más tarde")
    chart, ends = Expected(), {}
    qtbot.addWidget(chart)

    def note(painter, x, _y, text, align):
        width = QFontMetrics(painter.font()).horizontalAdvance(text)
        ends[text] = x - align * width, x + (1 - align) * width

    monkeypatch.setattr(chart, "write", note)
    chart.show_odds(np.full(len(Outcome), 10.0))
    chart.grab()
    assert ends["Vuelve más tarde"][1] < ends["10.00"][0]
