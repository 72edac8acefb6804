"""A scenario from map data, a window on it and a tag table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.formats.map_to_table import cutting
from jumpline.formats.map_to_table.feature_terrain import (
    COAST,
    WAYS,
    Meaning,
    features_in_metres,
    is_modern_as,
    stacking_order,
)
from jumpline.formats.map_to_table.fords import with_fords
from jumpline.formats.map_to_table.guesses import Guesses
from jumpline.formats.map_to_table.hills import Hills, hills_of, with_paragraph
from jumpline.formats.map_to_table.landmarks import find_landmarks, sign_of
from jumpline.formats.map_to_table.own_import import is_own_window, own_scenario, own_table, own_type
from jumpline.formats.map_to_table.pieces import Fit, Piece
from jumpline.formats.map_to_table.playable_areas import playable_cover, playable_houses
from jumpline.formats.map_to_table.playable_lines import playable_lines, run_off_the_edge
from jumpline.formats.map_to_table.skipped import no_terrain_error
from jumpline.formats.map_to_table.tags import TagTable
from jumpline.formats.maps.map_data import Feature, MapData, Skipped
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board, cell_name
from jumpline.model.crossings import span_over, unbridged
from jumpline.model.entities import Label, Shape
from jumpline.model.geometry import NOWHERE, Geometry
from jumpline.model.scenario import Scenario
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import BUILT_IN
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_STREETS = (*WAYS, "ditch", "hedge", "wall", "fence")
_CROSSINGS = ("bridge", "ford")
_FORD_SLACK = 0.5  # metres; on a playable table, lines are straightened by up to a quarter of a centimetre
_DETAIL = 0.0005  # metres on the table: finer bends would not show


class Imported(NamedTuple):
    """A scenario made from a map, with what was left out of it, what became of the heights, and what was guessed."""

    scenario: Scenario
    skipped: Skipped
    hills: Hills
    guesses: list[str]
    known_by_name: list[str]  # guesses too, but seldom wrong


def _pieces(
    data: MapData,
    window: Window,
    board: Board,
    tags: TagTable,
    fit: Fit,
    skipped: Skipped,
    guesses: Guesses,
    progress: Progress,
) -> list[Piece]:
    """All that is on the table. If it is to be made playable, each piece is cut down to the table's surroundings."""
    table = shapely.box(0, 0, board.width, board.height)
    surroundings = table.buffer(0.05 * board.scale, join_style="mitre") if fit.playable else None
    pieces: list[Piece] = []
    coasts: list[Piece] = []
    for count, (feature, meant, all_parts) in enumerate(features_in_metres(data, window, tags)):
        progress(min(count / len(data.features), 1))
        if own_type(feature.tags):
            continue
        parts = [part for part in all_parts if part.distance(table) <= (meant.width or 0) / 2]
        if not parts:
            skipped["outside", ""] += 1
        elif refusal := _refusal(feature, meant, parts, fit):
            skipped[refusal, meant.tag] += 1
        elif meant.tag == COAST:
            coasts += [Piece(meant.terrain, part.simplify(_tolerance(board))) for part in parts]
        else:
            pieces += _pieces_of(_blank_piece(feature, meant), parts, surroundings)
            _note_guesses(feature, meant, parts, guesses)
    return pieces + _seas(coasts, table, skipped)


def _refusal(feature: Feature, meant: Meaning, parts: list[Geometry], fit: Fit) -> str | None:
    """The reason why a feature on the table is left out, if it is."""
    # A culvert is a gap in a stream, which a model of the stream would not have.
    is_modelled = fit.playable and feature.tags.get("tunnel") == "culvert" and meant.terrain
    if meant.refusal and not is_modelled:
        return meant.refusal
    if not fit.modern and is_modern_as(feature.tags, meant):
        return "modern"
    if meant.tag != COAST and not meant.width and not any(isinstance(part, shapely.Polygon) for part in parts):
        return "no_width"
    return None


def _note_guesses(feature: Feature, meant: Meaning, parts: list[Geometry], guesses: Guesses) -> None:
    if feature.guess:
        guesses.add(feature.guess, feature.tags.get("name", ""), meant.terrain)
    if meant.doubts_width and not parts[0].area:
        guesses.add("width", f"width={feature.tags['width']}", meant.terrain)


def _note_added_bridges(pieces: list[Piece], board: Board, guesses: Guesses) -> None:
    table = shapely.box(0, 0, board.width, board.height)
    for each in pieces:
        if each.is_invented and each.geometry.intersects(table):
            middle = (each.geometry & table).centroid
            guesses.add("bridge", cell_name(board.cell_at((middle.x, middle.y))), each.terrain)


def _missing_bridges(shapes: list[Shape], board: Board, guesses: Guesses) -> list[Shape]:
    """Make a bridge wherever a way still goes from bank to bank of deep water with none."""
    deep = [id for id, kind in BUILT_IN.items() if kind.water == "deep"]
    bridges = []
    for each in unbridged(Scenario(board=board, terrain=tuple(shapes)), deep):
        if each.crossing.goes_through:
            bridges.append(span_over(each.crossing, "bridge"))
            guesses.add("bridge", cell_name(board.cell_at(each.at)), "bridge")
    return bridges


def _name_of(feature: Feature, meant: Meaning) -> str:
    if meant.terrain == "bridge" and "bridge:name" in feature.tags:
        return feature.tags["bridge:name"]
    return feature.tags.get("name", "") if meant.is_named else ""


def _blank_piece(feature: Feature, meant: Meaning) -> Piece:
    """A piece that lacks only its geometry."""
    return Piece(
        meant.terrain,
        NOWHERE,
        meant.width,
        _name_of(feature, meant),
        meant.tag,
        way=meant.way,
        is_landmark=bool(sign_of(feature.tags)),
        is_under_a_way=meant.is_under_a_way,
    )


def _pieces_of(blank: Piece, parts: list[Geometry], room: Geometry | None) -> Iterator[Piece]:
    for part in parts:
        # By its whole size, so that a forest that only clips a corner still lies beneath its clearing.
        size = part.area or blank.width or 0
        cut = [part] if room is None else cutting.parts_within(part, room)
        for each in cut:
            if blank.width or isinstance(each, shapely.Polygon):
                yield replace(blank, geometry=each, size=size)


def _seas(coasts: list[Piece], table: Geometry, skipped: Skipped) -> list[Piece]:
    if not coasts:
        return []
    faces = cutting.sea_beside([each.geometry for each in coasts], table)
    if not faces:
        skipped["coast", ""] += len(coasts)
    return [Piece(coasts[0].terrain, face, tag=COAST) for face in faces]


def _tolerance(board: Board) -> float:
    return min(_DETAIL * board.scale, 25)


def _made_playable(pieces: list[Piece], fit: Fit, board: Board, skipped: Skipped, progress: Progress) -> list[Piece]:
    centimetre = board.scale / 100
    areas = [each for each in pieces if not each.is_line and each.tag != COAST]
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
    """The pieces as shapes cut down to the table, from the bottom up."""
    table = shapely.box(0, 0, board.width, board.height)
    tolerance = _tolerance(board)
    shapes = []
    pieces = sorted(pieces, key=lambda each: (stacking_order(each.terrain), -each.size))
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
    return shapes


def _without_borrowed_names(shapes: list[Shape], data: MapData) -> list[Shape]:
    """The shapes, with no bridge or ford named after the street or railway that runs over it."""
    ways = (each.tags for each in data.features if each.tags.keys() & {"highway", "railway"})
    streets = {tags.get("name") for tags in ways if tags.get("bridge", "no") == tags.get("ford", "no") == "no"}
    return [replace(each, name="") if each.type in _CROSSINGS and each.name in streets else each for each in shapes]


def _with_fewer_names_shown(shapes: list[Shape], board: Board) -> list[Shape]:
    """The shapes with each name lettered once: never a street's, and a house's only if there is room for it."""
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
    """Make a scenario of what lies in the window. Raises InputError if none of it is usable."""
    skipped = data.skipped.copy()
    guesses = Guesses()
    pieces = _pieces(data, window, board, tags, fit, skipped, guesses, part_of(progress, 0, 0.5))
    if fit.playable:
        pieces = _made_playable(pieces, fit, board, skipped, part_of(progress, 0.5, 0.85))
    slack = max(_FORD_SLACK, fit.playable * board.scale / 300)
    pieces = with_fords(pieces, data, window, slack, skipped)
    _note_added_bridges(pieces, board, guesses)
    shapes = _with_fewer_names_shown(_without_borrowed_names(_shapes(pieces, board, skipped), data), board)
    if bridges := _missing_bridges(shapes, board, guesses):
        shapes = sorted([*shapes, *bridges], key=lambda each: stacking_order(each.type))
    hills = Hills([], None, [])
    if data.heights:
        progress(0.9)
        sea = shapely.union_all([each.geometry for each in pieces if each.tag == COAST] or [NOWHERE])
        hills = hills_of(data.heights, window, board, fit.hill_step, fit.playable, sea)
        shapes = sorted([*shapes, *hills.shapes], key=lambda each: stacking_order(each.type))
    labels, symbols = find_landmarks(data, window, board, skipped, guesses, modern=fit.modern)
    scenario = own_scenario(data, window, board, skipped)
    if not (shapes or scenario.terrain or is_own_window(data, window)):
        raise no_terrain_error(skipped, hills.notes)
    if len(shapes) + len(scenario.terrain) > limits.SHAPES:
        raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
    if not own_table(data):
        scenario = _named_and_turned(scenario, labels, window)
    origin = window.longitude, window.latitude, window.bearing
    scenario = replace(
        scenario,
        credit="; ".join(data.credits),
        notes=with_paragraph(scenario.notes, hills.key),
        origin=origin if any(origin) else None,
        terrain=(*scenario.terrain, *shapes),
        labels=(*scenario.labels, *labels),
        symbols=(*scenario.symbols, *symbols),
    )
    return Imported(scenario, skipped, hills, guesses.sentences(by_name=False), guesses.sentences(by_name=True))


def _named_and_turned(scenario: Scenario, labels: list[Label], window: Window) -> Scenario:
    """The scenario named after the place that was chosen, or else its first town or village, with north true."""
    name = scenario.name
    if all(each.text != name for each in labels):
        name = next((each.text for each in labels if each.size == "large"), name)
    north = -window.bearing % 360
    return replace(scenario, name=name, board=replace(scenario.board, north=north or None))
