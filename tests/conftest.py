import gc
import json
import os
from typing import NamedTuple

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from driver import Driver
from jumpline import i18n
from jumpline.cli.main import main
from jumpline.ui import jobs
from jumpline.ui.shell.application import apply_style
from jumpline.ui.shell.window import MainWindow

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def application(qapp):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    apply_style(qapp)
    gc.freeze()  # so that collecting after each test passes over the libraries
    return qapp


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """Keeps the tests, and the programs that they start, off the user's saved language."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))


@pytest.fixture(autouse=True)
def english(own_settings):
    yield
    i18n.save_language(None)
    i18n.use_language("en")


def close_forgotten_dialog(unanswered):
    """Close a message that no test is answering, and note its text, so that the test fails and does not hang."""
    box = QApplication.activeModalWidget()
    if isinstance(box, QMessageBox):
        box.setProperty("seconds", (box.property("seconds") or 0) + 1)
        if box.property("seconds") > 10:
            unanswered.append(box.text())
            box.reject()


@pytest.fixture
def app(qtbot, tmp_path):
    """The real window, on its start page, with settings of its own."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    QSettings().setValue("folder", str(tmp_path))
    QSettings().setValue("data_folder", str(tmp_path / "data"))
    window = MainWindow()
    window.resize(1366, 740)
    window.show()
    with qtbot.waitActive(window):
        window.activateWindow()
    unanswered = []
    watchman = QTimer(interval=1000)
    watchman.timeout.connect(lambda: close_forgotten_dialog(unanswered))
    watchman.start()
    yield Driver(qtbot, window, tmp_path)
    watchman.stop()
    jobs.stop_all()
    window.hide()
    window.deleteLater()
    qtbot.wait(1)
    gc.collect()
    assert not unanswered


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `jumpline` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run
