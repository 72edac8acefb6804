"""Where a held picture goes on a board, and the scenario that it starts if there is none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.formats.map_to_table.board_size import board_for
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model.board import MM_IN, Board
from jumpline.model.content import Content
from jumpline.model.entities import Picture
from jumpline.model.geometry import DIGITS, Floats, Point, bearing, turned_box
from jumpline.model.measures import number
from jumpline.model.scenario import Scenario, new_scenario

_FIVE_FEET_AN_INCH = 60  # the scale of a virtual tabletop's squares


class Placed(NamedTuple):
    """Pictures that lack only their files, and a sentence on how they were placed."""

    pictures: list[Picture]
    note: str


def place_pictures(held: Sequence[HeldPicture], scenario: Content) -> Placed | None:
    """The pictures at their true size, or None if their file does not give it."""
    if held[0].squares:
        return _place_by_squares(held[0].squares, scenario.board)
    grounds = [each.ground for each in held if each.ground]
    if len(grounds) < len(held):
        return None
    board = scenario.board
    window = Window(*scenario.origin, board.width, board.height) if scenario.origin else None
    table = shapely.box(0, 0, board.width, board.height)
    if window and shapely.MultiPoint(window.metres(_corners(grounds))).convex_hull.intersects(table):
        note = _("It lies in its true place, at its true size.")
    else:
        whole = _window_round(grounds)
        sentence = _("It is at its true size of {width} × {height} m, in the middle of the table.")
        note = sentence.format(width=number(whole.width, 0), height=number(whole.height, 0))
        if window:
            note += " " + _("Its true place is off the table.")
        facing = window.bearing if window else -(board.north or 0)
        window = Window(whole.longitude, whole.latitude, facing, board.width, board.height)
    pictures = [_on_the_ground(ground, window) for ground in grounds]
    return Placed([replace(one, mirrored=each.mirrored) for one, each in zip(pictures, held, strict=True)], note)


def _place_by_squares(squares: Point, board: Board) -> Placed:
    """From the board's top left corner, so that its squares and the table's inches agree."""
    width, height = (round(side * MM_IN["in"] * board.scale / 1000, DIGITS) for side in squares)
    note = _("Each of its {across} × {down} squares is an inch of the table.")
    picture = Picture(file="", at=(width / 2, height / 2), size=(width, height))
    return Placed([picture], note.format(across=number(squares[0]), down=number(squares[1])))


def _on_the_ground(ground: Window, window: Window) -> Picture:
    middle, top = window.metres(ground.degrees([(ground.width / 2, ground.height / 2), (ground.width / 2, 0)])).tolist()
    at = round(middle[0], 2), round(middle[1], 2)
    return Picture(file="", at=at, size=(ground.width, ground.height), angle=round(bearing(middle, top), 2) % 360)


def _corners(grounds: Sequence[Window]) -> Floats:
    """The corners of them all, in degrees."""
    boxes = (turned_box((each.width / 2, each.height / 2), each.width, each.height, 0) for each in grounds)
    return np.concatenate(
        [each.degrees(shapely.get_coordinates(box)) for each, box in zip(grounds, boxes, strict=True)]
    )


def _window_round(grounds: Sequence[Window]) -> Window:
    """The least window that holds them all, turned as the first is."""
    first = grounds[0]
    points = first.metres(_corners(grounds))
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = (high - low).round().tolist()
    return Window(*first.origin_at(tuple((low + high) / 2)), width, height)


def scenario_for(held: Sequence[HeldPicture], name: str) -> Scenario:
    """An empty scenario that the pictures just cover, or a usual one if their size is not known. Raises InputError."""
    if held and held[0].squares:
        square = MM_IN["in"] * _FIVE_FEET_AN_INCH / 1000
        width, height = (round(side * square, DIGITS) for side in held[0].squares)
        board = Board(width=width, height=height, scale=_FIVE_FEET_AN_INCH, cell=square, table_unit="in")
        return new_scenario(name, board)
    grounds = [each.ground for each in held if each.ground]
    if not held or len(grounds) < len(held):
        return new_scenario(name, Board(width=180, height=120))
    window = _window_round(grounds)
    board = replace(board_for(window), north=-window.bearing % 360 or None)
    return replace(new_scenario(name, board), origin=(window.longitude, window.latitude, window.bearing))
