"""Traced pictures: many of them, and ones that cannot be shown."""

import struct
import zlib
from pathlib import Path

import pdfplumber
from PySide6.QtGui import QImage

from jumpline.drawing import traced_pictures
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.model.board import Board
from jumpline.model.entities import Picture
from jumpline.model.view import View
from reading_sheets import Drawn
from samples import BOARD, view


def test_a_picture_that_is_too_large_says_so_in_a_warning_and_not_on_the_page(cli):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 1, 0, 0, 0, 0))
    Path("big.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(b"\0")) + chunk(b"IEND"))
    Path("a.yaml").write_text(BOARD + "pictures:\n  - {file: big.png, at: [90, 60], size: [180, 120], printed: true}")
    for result in (cli("check", "a.yaml"), cli("export", "a.yaml", "-o", "a.pdf")):
        assert "a.yaml:3: warning: big.png: The picture is 20000 × 20000 pixels" in result.err
    with pdfplumber.open("a.pdf") as pdf:
        assert not any("20000 × 20000 pixels" in page.extract_text() for page in pdf.pages)


def test_a_missing_picture_is_warned_of_and_only_the_screen_shows_its_frame(qapp):
    seen = view("pictures: [{file: gone.png, at: [90, 60], size: [180, 120], printed: true}]")
    printed, shown = (
        Drawn([TerrainArtist(on_screen=each).marks(seen, board_rect(seen), 5)]).words for each in (False, True)
    )
    assert (printed, shown) == ([], ["The traced picture is missing."])
    (warning,) = traced_pictures.unprinted_picture_problems(seen)
    assert "The traced picture is missing." in warning.message


def test_each_of_many_pictures_is_read_once(tmp_path, monkeypatch):
    monkeypatch.setattr(traced_pictures, "_LONGEST", 64)
    monkeypatch.setattr(traced_pictures, "_KEPT_BYTES", 4 * 4 * 64**2 + 2000)
    reads, read = [], traced_pictures._read
    monkeypatch.setattr(traced_pictures, "_read", lambda *arguments: reads.append(arguments) or read(*arguments))
    for count in (4, 5, 9):
        names = [f"{count}-{n}.png" for n in range(count)]
        for name in names:
            QImage(100, 100, QImage.Format.Format_RGB32).save(str(tmp_path / name))
        pictures = tuple(Picture(file=name, at=(0, 0), size=(9, 9)) for name in names)
        view = View(board=Board(width=9, height=9), pictures=pictures, folder=tmp_path)
        reads.clear()
        for picture in pictures * 3:
            traced_pictures.picture_marks(view, picture)
        assert len(reads) == count
