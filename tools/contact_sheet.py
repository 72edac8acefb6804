"""python tools/contact_sheet.py FOLDER [--collection FILE] ...: draws twelve made tables of each country on a sheet."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from jumpline.editing.table_making.terrain import COUNTRIES, CROWDINGS, make_terrain
from jumpline.formats.collection import read_collection, starter_collection
from jumpline.model.board import Board
from jumpline.model.map_options import MapOptions
from jumpline.model.scenario import new_scenario
from jumpline.session.views import view_as
from jumpline.sheets.map_pictures import map_image

COLUMNS, ROWS, WIDTH, GAP = 4, 3, 480, 10


def draw_sheet(collection, board, country, crowding, first_seed):
    height = round(WIDTH * board.height / board.width)
    sheet = QImage(COLUMNS * (WIDTH + GAP), ROWS * (height + GAP), QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    options = MapOptions(board_only=True, width=WIDTH, without=frozenset(() if board.cells.on_mat else ("grid",)))
    with QPainter(sheet) as painter:
        for number in range(COLUMNS * ROWS):
            made = make_terrain(collection, board, country=country, crowding=crowding, seed=first_seed + number)
            scenario = collection.with_types_in(replace(new_scenario("", board), terrain=made.shapes))
            x, y = number % COLUMNS * (WIDTH + GAP), number // COLUMNS * (height + GAP)
            painter.drawImage(x, y, map_image(view_as(scenario, None), options))
            painter.drawText(x + 4, y + 14, " ".join([str(first_seed + number), *made.notes])[:70])
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--collection", type=Path, help="the starter terrain, if this is left out")
    parser.add_argument("--country", nargs="+", choices=COUNTRIES, default=list(COUNTRIES))
    parser.add_argument("--crowding", choices=CROWDINGS, default="normal")
    parser.add_argument("--table", default="180x120", help="in cm")
    parser.add_argument("--grid", choices=("square", "hex_flat", "hex_pointy"), default="square")
    parser.add_argument("--seed", type=int, default=1, help="the first of the twelve")
    given = parser.parse_args()
    _application = QGuiApplication([])
    collection = read_collection(given.collection) if given.collection else starter_collection()
    width, height = map(float, given.table.split("x"))
    board = Board(width=width, height=height, grid=given.grid)
    given.folder.mkdir(parents=True, exist_ok=True)
    box = given.collection.stem if given.collection else "starter"
    for country in given.country:
        path = given.folder / f"{box}-{country}-{given.table}-{given.grid}-{given.crowding}.png"
        draw_sheet(collection, board, country, given.crowding, given.seed).save(str(path))
        print(path)


if __name__ == "__main__":
    main()
