"""Moves the units that a wider river, or a lost footing, has left where nobody can stand."""

from dataclasses import replace

import numpy as np
import shapely

from jumpline.editing.fitting.plane import lattice
from jumpline.model.content import C, Content
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Point
from jumpline.model.ground import Ground, terrain_of

_REACH = 30  # centimetres


def brought_ashore(original: Content, fitted: C) -> tuple[C, list[Unit]]:
    """The copy with each such figure at the nearest place where it can stand, and the units that were moved."""
    before, after = terrain_of(original), terrain_of(fitted)

    def place(unit: Unit, at: Point) -> Point:
        is_stuck = before.passable[before.layer_at(at)] and not after.passable[after.layer_at(at)]
        is_drowned = after.ground_at(at) == Ground.DEEP_WATER != before.ground_at(at)
        return _nearest_footing(original, fitted, unit, at) if is_stuck or is_drowned else at

    units = []
    for unit in fitted.units:
        figures, at = tuple(place(unit, each) for each in unit.figures), unit.at and place(unit, unit.at)
        units.append(unit if (figures, at) == (unit.figures, unit.at) else replace(unit, figures=figures, at=at))
    moved = [new for new, old in zip(units, fitted.units, strict=True) if new is not old]
    return fitted.with_list("units", units), moved


def _nearest_footing(original: Content, fitted: Content, unit: Unit, at: Point) -> Point:
    """It is on the same bank, and in the unit's zone, if any place is."""
    board, before, after = fitted.board, terrain_of(original), terrain_of(fitted)
    cm, start = board.scale / 100, complex(*at)
    spots = (start + lattice(2 * _REACH * cm, 2 * _REACH * cm, cm / 2)).round(3)
    if board.cells.on_mat and board.cells.are_centres(np.array([at])).all():
        x, y = board.cells.centres(*board.cells.cells_at(spots.real, spots.imag))
        spots = np.unique((x + 1j * y).round(6))
    spots = spots[board.holds_each(spots.real, spots.imag)]
    spots = spots[after.passable[after.layers_at(spots.real, spots.imag)]]
    if not len(spots):
        return at
    way = (start + (spots - start)[:, None] * np.linspace(0, 1, 24)).ravel()
    crosses = ~before.passable[before.layers_at(way.real, way.imag)].reshape(len(spots), -1).all(1)
    zone = fitted.find(Zone, unit.zone)
    strays = ~shapely.intersects_xy(zone.geometry, spots.real, spots.imag) if zone else 0
    best = spots[(np.abs(spots - start) + _REACH * cm * (crosses + 2 * strays)).argmin()]
    return float(best.real), float(best.imag)
