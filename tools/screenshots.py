"""python tools/screenshots.py: remakes every picture in docs/images from the real window."""

import os
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtCore import QSettings  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from driver import Driver  # noqa: E402
from jumpline.i18n import use_language  # noqa: E402
from jumpline.model.board import Board  # noqa: E402
from jumpline.model.scenario import new_scenario  # noqa: E402
from jumpline.rules.jump.order_of_play import ready_to_jump  # noqa: E402
from jumpline.session.session import Session  # noqa: E402
from jumpline.ui import jobs  # noqa: E402
from jumpline.ui.shell.application import apply_style  # noqa: E402
from jumpline.ui.shell.window import MainWindow  # noqa: E402
from jumpline.ui.story.dialog import StoryDialog  # noqa: E402


def shoot(app, name, widget=None):
    for _step in range(10):
        time.sleep(0.03)  # not qWait, which keeps the workers from running
        jobs.wait_for_all()
        app.settle()
    (widget or app.window).grab().save(str(ROOT / "docs" / "images" / f"{name}.png"))


def examples(app):
    app.window.files.open_path(ROOT / "scenarios" / "la-fiere.yaml", "us")
    app.tab("Jump")
    app.drag((128, 22), (122, 60))
    shoot(app, "jump")
    app.document.step(-1)
    app.window.files.open_path(ROOT / "scenarios" / "quatre-bras.yaml")
    app.tab("March")
    app.click((1650, 2050))
    app.hover((1450, 1550))
    shoot(app, "march")
    app.tab("Print")
    while app.window.print_tab.panel.busy:
        shoot(app, "pack")
    shoot(app, "pack")
    app.click_row(app.window.print_tab.panel.kinds, "Penalty compass")
    shoot(app, "print")
    app.window.files.open_path(ROOT / "scenarios" / "albuera.yaml")
    app.tab("Forces")
    app.document.select([app.document.view.divisions[1].uid])
    shoot(app, "forces")
    app.tab("Print")
    app.click_row(app.window.print_tab.panel.kinds, "Unit cards")
    shoot(app, "cards")
    app.tab("Forces")
    dialog = StoryDialog(app.window, app.document, "special_rules")
    dialog.show()
    shoot(app, "story", dialog)
    dialog.close()
    app.window.activateWindow()


def a_game(app):
    app.window.files.open_path(ROOT / "scenarios" / "la-fiere.yaml")
    app.play()
    while app.scenario.game.step != "jump":
        app.take_the_laptop() if app.is_covered else app.go_on()
    app.push(ready_to_jump(app.played)[0].title)
    app.keyboard("472\n158\n633\n925\n")
    shoot(app, "play")


def first_scenario(app):
    app.document.load(Session(new_scenario("The mill bridge", Board(width=180, height=120))))
    app.window.files.opened.emit()
    for terrain, points in (
        ("River", [(84, -2), (92, 30), (86, 62), (95, 96), (90, 122)]),
        ("Road", [(-2, 66), (86, 62), (182, 52)]),
        ("Bridge", [(77, 62), (96, 61)]),
    ):
        app.terrain(terrain)
        for point in points:
            app.click(point)
        app.keys("Return")
    app.terrain("Woods")
    app.drag((20, 20), (50, 16), (56, 26), (24, 30), (30, 38), (48, 36))
    shoot(app, "first-terrain")
    app.push("Squad")
    app.choose("Side", "Red")
    app.type("Strength", "3")
    app.click((108, 48))
    app.type("Name", "Sentries")
    app.push("Objective")
    app.drag((87, 62), (99, 70))
    app.type("Name", "The bridge")
    app.keys("Esc")
    app.push("Drop test")
    app.hover((112, 44.5))
    shoot(app, "first-drop")


def in_spanish(app):
    app.window.files.open_path(ROOT / "scenarios" / "la-fiere.yaml", "us")
    app.tab("Salto")
    shoot(app, "salto")


def real_place(app):
    """From our own export of an example, so that no outside data is needed."""
    from jumpline.cli.main import main

    path = app.folder / "albuera.geojson"
    main(["export", str(ROOT / "scenarios" / "albuera.yaml"), "-o", str(path)])

    def look(dialog):
        dialog.resize(1240, 640)
        shoot(app, "import", dialog)
        dialog.reject()

    app.answering(lambda: app.window.take_files([path]), look)


if __name__ == "__main__":
    apply_style(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        QSettings().setValue("data_folder", folder)
        for code, scenes in (("en", (real_place, examples, a_game, first_scenario)), ("es", (in_spanish,))):
            use_language(code)
            window = MainWindow()
            window.resize(1366, 748)
            window.show()
            for scene in scenes:
                scene(Driver(QTest, window, Path(folder)))
            window.autosave.close()
            window.hide()
        jobs.stop_all()
