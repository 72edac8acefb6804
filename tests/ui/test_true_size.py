"""A traced picture gets its true size and a board to suit it, and stays with its scenario."""

import shutil

import pytest
from PySide6.QtWidgets import QLineEdit

from jumpline.formats.reading import read_file
from jumpline.model.measures import parse_ground_distance
from jumpline.problems import InputError
from picture_samples import png, write_pdf, write_vtt

BOARD = "board: {width: 180, height: 120}\n"


def calibrate(app, *typed, then=()):
    """Click two points 60 m apart, and type each text in turn. Returns what was shown, and what the box held."""
    held = []

    def typist(text):
        def answer(dialog):
            held.append(dialog.findChild(QLineEdit).text())
            app.type_into(dialog.findChild(QLineEdit), text)

        return answer

    app.click((60, 60))
    return app.answering(lambda: app.click((120, 60)), *map(typist, typed), *then), held


def drop_page(app):
    """Trace a page that is twice as wide as it is deep, and so comes in at 180 × 90 m."""
    app.drop_file(write_pdf(app.folder / "scan.pdf", "red"))
    app.qtbot.waitUntil(lambda: bool(app.scenario.pictures))
    app.settle()


@pytest.mark.parametrize(
    ("metres", "texts"),
    [
        (182.88, ["200 yards", "200yd", "200 Yds.", "200 yardas", "600 ft", "600'", "600 pies"]),
        (1500, ["1500", "1500m", "1500 metros", "1.5km", "1,5 kilómetros"]),
        (804.672, ["0.5 mile", ",5 millas"]),
    ],
)
def test_a_scale_bar_is_read_on_the_ground(metres, texts):
    assert [parse_ground_distance(text) for text in texts] == pytest.approx([metres] * len(texts))


def test_a_mile_is_taken_and_the_picture_is_locked_in_the_same_step(app):
    drop_page(app)
    calibrate(app, "1 mile", then=["Cancel"])
    (picture,) = app.scenario.pictures
    assert (picture.size[0], picture.locked) == (pytest.approx(3 * 1609.344, rel=0.01), True)
    assert "locked" in app.notice
    app.drag((100, 30), (120, 40))
    assert app.scenario.pictures == (picture,)
    app.keys("Ctrl+Z")
    assert [(each.size[0], each.locked) for each in app.scenario.pictures] == [(180, False)]


def test_a_bad_distance_is_explained_and_kept(app):
    drop_page(app)
    shown, held = calibrate(app, "200 <b>paces", "1,200 yd", "0", "200 ft")
    assert held[1:] == ["200 <b>paces", "1,200 yd", "0"]
    assert "&lt;b&gt;paces” is not a distance" in shown[1]
    assert "could mean" in shown[2]
    assert app.scenario.pictures[0].size[0] == pytest.approx(182.88, rel=0.01)


@pytest.mark.parametrize(("typed", "scale", "width"), [("140 m", 250, 420), ("20", 35, 60)])
def test_a_pdf_starts_a_scenario_whose_bare_board_is_cut_to_it(app, typed, scale, width):
    drop_page(app)
    calibrate(app, typed, then=["Fit the board"])
    board, (picture,) = app.scenario.board, app.scenario.pictures
    assert (board.scale, board.cell) == (scale, scale / 10)
    assert (board.width, board.height, *picture.size) == pytest.approx((width, width / 2) * 2, rel=0.02)
    assert picture.at == pytest.approx((board.width / 2, board.height / 2))
    app.keys("Ctrl+Z")
    assert (app.scenario.board.width, app.scenario.board.scale) == (180, 100)
    assert app.scenario.pictures[0].size == picture.size


def test_a_map_with_things_on_it_keeps_its_table_and_their_places_on_the_picture(app):
    app.open(BOARD + "objectives: [{id: farm, at: [100, 50]}]\n")
    drop_page(app)
    calibrate(app, "140 m", then=["Fit the board"])
    board = app.scenario.board
    assert (board.width, board.height, board.scale) == (450, 300, 250)
    assert (app.scenario.pictures[0].at, app.scenario.objectives[0].at) == ((225, 150), (235, 140))


def traced_in(path):
    return [each.file for each in read_file(path).scenario.pictures]


def test_the_first_save_and_save_as_take_the_picture_along_and_keep_undo(app):
    first, second = app.folder / "first", app.folder / "second"
    first.mkdir()
    second.mkdir()
    (first / "crypt.png").write_bytes(b"mine")
    app.drop_file(write_vtt(app.folder / "Crypt.dd2vtt"))
    app.qtbot.waitUntil(lambda: bool(app.scenario.pictures))
    assert "put beside it" in app.notice
    *_, said = app.answering(lambda: app.menu("save"), first / "a.yaml", "OK")
    assert "crypt-2.png" in said
    assert (traced_in(first / "a.yaml"), (first / "crypt.png").read_bytes()) == (["crypt-2.png"], b"mine")
    assert not app.document.modified
    shutil.rmtree(app.document.picture_folders[0])
    app.answering(lambda: app.menu("save_as"), second / "b.yaml", "OK")
    shutil.rmtree(first)
    app.keys("Ctrl+Z")
    assert not app.scenario.pictures
    app.menu("redo")
    app.menu("save")
    assert traced_in(second / "b.yaml") == ["crypt-2.png"]
    assert app.scenario.picture_files == [second / "crypt-2.png"]


def test_a_picture_from_another_folder_is_not_copied_and_a_failed_save_leaves_none(app):
    home, other = app.folder / "home", app.folder / "other"
    home.mkdir()
    other.mkdir()
    for picture in (app.folder / "private.png", home / "own.png"):
        picture.write_bytes(png())
    pictures = "".join(f"- {{file: {name}, at: [9, 9], size: [9, 9]}}\n" for name in ("../private.png", "own.png"))
    (home / "a.yaml").write_text(f"{BOARD}pictures:\n{pictures}")
    app.window.files.open_path(home / "a.yaml")
    copies = app.document.snapshot().copies_for(other / "b.yaml", [home])
    with pytest.raises(InputError):
        app.document.snapshot().write(other / "missing" / "b.yaml", copies)
    assert not list(other.iterdir())
    app.answering(lambda: app.menu("save_as"), other / "b.yaml", "OK")
    assert traced_in(other / "b.yaml") == ["../private.png", "own.png"]
    assert {each.name for each in other.iterdir()} == {"b.yaml", "own.png"}
