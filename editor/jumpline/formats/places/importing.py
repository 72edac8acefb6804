"""A scenario from map data, a window on it and a tag table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.formats.maps.map_data import MapData, Skipped
from jumpline.formats.maps.projection import Window
from jumpline.formats.places import cutting
from jumpline.formats.places.hills import Hills, hills_of
from jumpline.formats.places.landmarks import landmarks, sign_of
from jumpline.formats.places.meanings import COAST, WAYS, is_modern, laid_out, layer, meanings
from jumpline.formats.places.own_export import is_own_window, own_scenario, own_table, own_type
from jumpline.formats.places.pieces import Fit, Piece
from jumpline.formats.places.playable_areas import playable_cover, playable_houses
from jumpline.formats.places.playable_lines import playable_lines, run_off_the_edge
from jumpline.formats.places.skipped import no_terrain
from jumpline.formats.places.tags import TagTable
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import NOWHERE, Geometry
from jumpline.model.scenario import Scenario
from jumpline.model.sizes import Sizes
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_STREETS = (*WAYS, "ditch", "hedge", "wall", "fence")
_DETAIL = 0.0005  # metres on the table: finer bends would not show


class Imported(NamedTuple):
    scenario: Scenario
    skipped: Skipped
    hills: Hills


def _pieces(
    data: MapData, window: Window, board: Board, tags: TagTable, fit: Fit, skipped: Skipped, progress: Progress
) -> list[Piece]:
    """All that is on the table or near it, cut down to that."""
    table, tolerance = shapely.box(0, 0, board.width, board.height), _tolerance(board)
    near, pieces, coasts = (
        table.buffer(0.05 * board.scale, join_style="mitre"),
        list[Piece](),
        list[tuple[str, Geometry]](),
    )
    for count, (feature, meant, parts) in enumerate(laid_out(data, window, tags)):
        progress(min(count / len(data.features), 1))
        if own_type(feature.tags):
            continue
        parts = [part for part in parts if part.distance(table) <= (meant.width or 0) / 2]
        # A culvert is a gap in a stream, which a model of the stream would not have.
        refusal = "" if fit.playable and feature.tags.get("tunnel") == "culvert" and meant.terrain else meant.refusal
        refusal = refusal or ("modern" if not fit.modern and is_modern(feature.tags) else "")
        if not parts or refusal:
            skipped[(refusal, meant.tag) if parts else ("outside", "")] += 1
        elif meant.tag == COAST:
            coasts += [(meant.terrain, part.simplify(tolerance)) for part in parts]
        elif not meant.width and not any(isinstance(part, shapely.Polygon) for part in parts):
            skipped["no_width", meant.tag] += 1
        else:
            name = feature.tags.get("name", "") * (
                not meant.tag.startswith("barrier=") or len(meanings(feature, tags)) == 1
            )
            blank = Piece(
                meant.terrain, NOWHERE, meant.width, name, meant.tag, 0, meant.way, bool(sign_of(feature.tags))
            )
            for part in parts:
                # By its whole size, so that a forest that only clips a corner still lies beneath its clearing.
                size = part.area or meant.width or 0
                cut = cutting.parts_within(part, near) if fit.playable else [part]
                pieces += [
                    replace(blank, geometry=each, size=size)
                    for each in cut
                    if meant.width or isinstance(each, shapely.Polygon)
                ]
    if coasts and not (faces := cutting.sea_beside([part for _terrain, part in coasts], table)):
        skipped["coast", ""] += len(coasts)
    return pieces + [Piece(coasts[0][0], face, tag=COAST) for face in (faces if coasts else ())]


def _tolerance(board: Board) -> float:
    return min(_DETAIL * board.scale, 25)


def _made_playable(pieces: list[Piece], fit: Fit, board: Board, skipped: Skipped, progress: Progress) -> list[Piece]:
    centimetre, areas = board.scale / 100, [each for each in pieces if not each.is_line and each.tag != COAST]
    cover = [
        *playable_cover(areas, fit.playable * centimetre, skipped),
        *(each for each in pieces if each.tag == COAST),
    ]
    progress(0.3)
    lines = playable_lines([each for each in pieces if each.is_line], cover, fit.playable, centimetre, skipped)
    table = shapely.box(0, 0, board.width, board.height)
    lines = [run_off_the_edge(each, table, 8 * fit.playable * centimetre) for each in lines]
    progress(0.6)
    return [*cover, *lines, *playable_houses(areas, [*cover, *lines], fit, centimetre, skipped)]


def _shapes(pieces: Iterable[Piece], board: Board, skipped: Skipped) -> list[Shape]:
    """From the bottom up. A name is lettered once, and a street's or a house's only if there is room for it."""
    table, tolerance, shapes = shapely.box(0, 0, board.width, board.height), _tolerance(board), list[Shape]()
    pieces = sorted(pieces, key=lambda each: (layer(each.terrain), -each.size))
    plain = cutting.plain_outlines([each.geometry for each in pieces], table, tolerance)
    for place, piece in enumerate(pieces):
        if place in plain:
            shapes.append(Shape(type=piece.terrain, name=piece.name, outline=plain[place]))
            continue
        cut = cutting.shapes_of(
            Shape(type=piece.terrain, name=piece.name), piece.geometry, piece.width, table, tolerance
        )
        shapes += cut
        if not cut:
            skipped["small" if piece.geometry.intersects(table) else "outside", piece.tag] += 1
    named = sorted((each for each in shapes if each.name), key=lambda each: each.geometry.area)
    least = (25 * Sizes.of(board).dot) ** 2
    lettered = {
        each.name: each.uid for each in named if each.type not in _STREETS and (each.path or each.geometry.area > least)
    }
    return [
        replace(each, show_name=False) if each.name and lettered.get(each.name) != each.uid else each for each in shapes
    ]


def make_scenario(
    data: MapData, window: Window, board: Board, tags: TagTable, fit: Fit, progress: Progress = unwatched
) -> Imported:
    """Raises InputError if nothing usable lies in the window."""
    skipped = data.skipped.copy()
    pieces = _pieces(data, window, board, tags, fit, skipped, part_of(progress, 0, 0.5))
    if fit.playable:
        pieces = _made_playable(pieces, fit, board, skipped, part_of(progress, 0.5, 0.85))
    shapes, hills = _shapes(pieces, board, skipped), Hills([], None, [])
    if data.heights:
        progress(0.9)
        sea = shapely.union_all([each.geometry for each in pieces if each.tag == COAST] or [NOWHERE])
        hills = hills_of(data.heights, window, board, fit.hill_step, fit.playable, sea)
        shapes = sorted([*shapes, *hills.shapes], key=lambda each: layer(each.type))
    labels, symbols = landmarks(data, window, board, skipped, modern=fit.modern)
    scenario, origin = own_scenario(data, window, board, skipped), (window.longitude, window.latitude, window.bearing)
    if not (shapes or scenario.terrain or is_own_window(data, window)):
        raise no_terrain(skipped, hills.notes)
    if len(shapes) + len(scenario.terrain) > limits.SHAPES:
        raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
    scenario = replace(
        scenario,
        name=scenario.name
        if own_table(data)
        else next((each.text for each in labels if each.size == "large"), scenario.name),
        board=scenario.board if own_table(data) else replace(scenario.board, north=-window.bearing % 360 or None),
        credit="; ".join(data.credits),
        origin=origin if any(origin) else None,
        terrain=(*scenario.terrain, *shapes),
        labels=(*scenario.labels, *labels),
        symbols=(
            *scenario.symbols,
            *(replace(each, show_name=False) if len(symbols) > 3 and each.name else each for each in symbols),
        ),
    )
    return Imported(scenario, skipped, hills)
