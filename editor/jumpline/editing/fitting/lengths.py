"""Lays pieces end to end along a line: lengths that bend, and sections that do not."""

import cmath
import math
from collections.abc import Iterator

import numpy as np
import shapely

from jumpline.editing.fitting.kinds import OWN
from jumpline.editing.fitting.plane import (
    Line,
    Spots,
    as_pairs,
    as_path,
    as_spots,
    onto_the_table,
    spot_along,
    stretch_of,
)
from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.model.entities import Shape
from jumpline.model.geometry import EPSILON, Floats, direction
from jumpline.model.stand_ins import bars_the_way

_MOST_TRIED = 6  # kinds of section, at each step
_SAME_WIDTH = 1.3  # times as wide as another, for two pieces to look right end to end
_MOST_SLANT = math.radians(70)
_MOST_MISFIT = 3  # times as wide, or as narrow, as the water or the like that a piece stands in for


def models_for(table: Table, want: Want) -> list[Model]:
    """The pieces that can follow a shape's lines, with the best first."""
    alike = table.stock.alike(want.kind)

    def rank(model: Model) -> tuple[float, bool, float, float]:
        misfit = round(abs(math.log(model.width / want.width)), 1)
        return -alike[model], not model.piece.bends, misfit, -model.length

    models = sorted((model for model in alike if _suits(table, want, model)), key=rank)
    # A square among longer pieces is a crossroads or the like.
    return [model for model in models if model.piece.bends or model.length > model.width] or models


def spare_models_for(table: Table, want: Want) -> list[Model]:
    """Those of them that are left, but for stand-ins that shapes of their own type are waiting for."""
    alike = table.stock.alike(want.kind)
    models = [model for model in models_for(table, want) if model.is_left]
    lack = want.length - sum(model.length_left for model in models if alike[model] >= OWN)

    def is_spare(model: Model) -> bool:
        if want.role != "barrier" and not 1 / _MOST_MISFIT <= model.width / want.width <= _MOST_MISFIT:
            return False
        waiting = sum(each.length for each in table.wants if each.kind.id == model.kind.id and each.is_waiting)
        return not waiting or sum(each.length_left for each in models if each.kind is model.kind) >= waiting + lack

    return [model for model in models if alike[model] >= OWN or is_spare(model)]


def _suits(table: Table, want: Want, model: Model) -> bool:
    if not model.piece.bends and model.length > max(table.board.width, table.board.height):
        return False
    if want.hold != "sides" or not bars_the_way(want.kind):
        return True
    # A river on hexsides must keep to them, and leave the hexes on each bank dry.
    side = math.dist(*table.board.cells.corners[:2])
    follows = model.piece.bends or math.isclose(model.length, side, rel_tol=0.01)
    return follows and model.width < 0.95 * table.board.cell


def lay_line(table: Table, want: Want, line: Line, models: list[Model], least: float = 0) -> Line | None:
    """Lays pieces from the start of a line, and returns the stretch for which none was left, if there is one.

    A road or a river has no gaps, so its last section is laid back over the one before. A hedge's is left out.
    A rest that is shorter than `least` is not worth a piece.
    """
    done, slack = 0.0, table.gap
    kit = _kit_for(models, line.length) if want.role != "barrier" else []
    first = next((model for model in (*kit, *models) if model.is_left), None)
    if first and not first.piece.bends and want.role != "barrier" and not want.hold:
        line = shapely.LineString(line.simplify(first.width / 3).coords)  # no section could follow such wiggles
        to_the_edge = _slanted_to_the_edge if want.role == "way" else _squared_to_the_edge
        line = to_the_edge(table, to_the_edge(table, line, first).reverse(), first).reverse()
        slack /= 5  # no more than rounding, so that it does reach the edge
    while line.length - done > slack:
        left = [model for model in models if model.is_left]
        if not left or line.length - done < least:
            return stretch_of(line, done, line.length)
        alike = [model for model in kit if model.is_left] or [model for model in left if model.kind is left[0].kind]
        model = next((each for each in alike if each.length_left >= line.length - done - EPSILON), alike[0])
        if model.piece.bends:
            done = _lay_length(table, want, line, done, model)
        else:
            sections = [each for each in alike if not each.piece.bends][:_MOST_TRIED]
            done = _lay_section(table, want, line, done, sections)
    return None


def _kit_for(models: list[Model], length: float) -> list[Model]:
    """Pieces of one width for a run: the best that go all the way, if possible of one type, or else furthest."""
    left, kits = [model for model in models if model.is_left], []
    for model in left:
        same = [each for each in left if 1 / _SAME_WIDTH < each.width / model.width < _SAME_WIDTH]
        kits += [[each for each in same if each.kind is model.kind], same]
    return max(kits, key=lambda kit: min(sum(each.length_left for each in kit), length), default=[])


def _slanted_to_the_edge(table: Table, line: Line, model: Model) -> Line:
    """A road that starts at the table's edge, cut back until only the corner of its first section touches that."""
    start = spot_along(line, 0)
    (x, y), heading = table.board.nearest_edge((start.real, start.imag))
    if abs(start - complex(x, y)) > table.gap or line.length < model.length:
        return line
    ways = (_spots_along(line, np.linspace(0.3, 1.5, 7) * model.length) - start) / complex(*direction(heading))
    # It is cut a little too little, so that the section has to be pushed onto the table, and is sure to touch.
    cut = 0.4 * model.width * float(np.tan(np.abs(np.angle(ways)).clip(max=_MOST_SLANT)).min())
    return stretch_of(line, cut, line.length) if table.gap < cut < line.length / 3 else line


def _squared_to_the_edge(table: Table, line: Line, model: Model) -> Line:
    """A river that starts at the table's edge on a slight slant, made to leave it squarely, with no way round."""
    start = spot_along(line, 0)
    (x, y), heading = table.board.nearest_edge((start.real, start.imag))
    inwards = complex(*direction(heading))
    distances = np.linspace(1, 1.25, 26) * model.length
    depths = ((_spots_along(line, distances) - start) / inwards).real
    if abs(start - complex(x, y)) > table.gap or line.length < 2.5 * model.length or depths[-1] < model.length:
        return line
    rest = as_spots(stretch_of(line, float(distances[(depths >= model.length - EPSILON).argmax()]), line.length))
    foot = rest[0] - inwards * ((rest[0] - start) / inwards).real
    return shapely.LineString(as_pairs(np.r_[foot, rest]))


def _spots_along(line: Line, distances: Floats) -> Spots:
    return np.asarray(shapely.get_coordinates(shapely.line_interpolate_point(line, distances)) @ (1, 1j))


def _lay_length(table: Table, want: Want, line: Line, start: float, model: Model) -> float:
    shape, lay_along = want.shape, table.stock.collection.lay_along
    if start and want.role == "barrier":  # clear of the piece before, which may lie at an angle
        start += model.width
        if start >= line.length - table.gap:
            return float(line.length)
    end = min(start + model.left, line.length)
    if end < line.length - EPSILON and want.hold:  # cut at a corner or a centre, to stay on the grid
        stops = np.abs(np.diff(as_spots(line))).cumsum()
        end = float(max(stops[(stops > start + table.gap) & (stops <= end)], default=end))
    stretch = line if end - start >= line.length - EPSILON else stretch_of(line, start, end)
    # On a mat, a road that runs off the table keeps its last step, by which it is known to be on the grid.
    is_whole = want.hold and math.isclose(stretch.length, want.length)
    if shape.path and (is_whole or np.array_equal(shapely.get_coordinates(stretch), shape.course.array)):
        table.lay(want, lay_along(model.piece, table.board, shape.path, smooth=shape.smooth))
    else:
        course = stretch if want.hold else stretch.simplify(min(model.width, table.cm) / 40)
        table.lay(want, lay_along(model.piece, table.board, as_path(course)))
    return end


def _lay_section(table: Table, want: Want, line: Line, start: float, models: list[Model]) -> float:
    """Lays the longest section that keeps close to the line, or else the shortest. Returns how far that reaches."""
    models = sorted(models, key=lambda each: -each.length)
    model = next((each for each in models if _keeps_close(line, start, each)), models[-1])
    is_barrier = want.role == "barrier"
    if start and not is_barrier and not want.hold and line.length - start > model.length + table.gap:
        model = next((each for each in reversed(models) if _finishes(line, start, each)), model)
    end = _chord_end(line, start, model.length)
    if end is None and _may_stop_short(table, want, line, start, model):
        return float(line.length)
    for at, turn in _section_places(line, start, end, model, is_barrier=is_barrier):
        for centre in onto_the_table(np.array([at]), model.ring * cmath.rect(1, turn), table.board).tolist():
            shape = table.stock.shape_of(model, centre, turn)
            if not is_barrier or _is_free(table, want, shape):
                table.lay(want, shape)
                return float(line.length) if end is None else end
    return start + max(model.width / 3, model.length / 40)


def _finishes(line: Line, start: float, model: Model) -> bool:
    """Whether one section, laid back from the end of a line, does for all the rest of it."""
    back = line.length - model.length
    return 0 <= back <= start and _keeps_close(line.reverse(), 0, model)


def _may_stop_short(table: Table, want: Want, line: Line, start: float, model: Model) -> bool:
    """Whether the rest of a line is too little for another section. What met the edge, or its like, must meet it."""
    rest = line.length - start
    if want.role == "barrier":
        return bool(rest < model.length / 2)
    if rest >= min(model.width / 4, line.length / 2):
        return False
    x, y = line.coords[-1]
    if math.dist((x, y), table.board.nearest_edge((x, y))[0]) < model.width / 2:
        return False
    others = [each.area for each in table.wants if each.shape is not want.shape and each.role in (want.role, "span")]
    return not shapely.dwithin(others, shapely.Point(x, y), want.width / 2).any()


def _is_free(table: Table, want: Want, shape: Shape) -> bool:
    return not table.obstacles(want, shape.bounds).intersects(shape.geometry)


def _section_places(
    line: Line, start: float, end: float | None, model: Model, *, is_barrier: bool
) -> Iterator[tuple[complex, float]]:
    """Where a section may go, as a centre and a turn. With no `end`, the line stops short of the section's length."""
    first, last = spot_along(line, start), spot_along(line, line.length if end is None else end)
    turn = cmath.phase(last - first)
    half = cmath.rect(model.length / 2, turn)
    if end is not None:
        # A section that abuts another on a bend must stand a little off, or their inner corners would overlap.
        yield from ((first + half + cmath.rect(each * model.width, turn), turn) for each in (0, 0.02, 0.1, 0.25))
    elif is_barrier:
        yield from ((at, turn) for at in ((first + last) / 2, first + 1.01 * half, last - 1.01 * half))
    elif start:  # its other end is on the line too, or it would jut out at a bend
        back = line.reverse()
        turn = cmath.phase(last - spot_along(back, _chord_end(back, 0, model.length) or back.length))
        yield last - cmath.rect(model.length / 2, turn), turn
    else:
        yield (first + last) / 2, turn


def _chord_end(line: Line, start: float, length: float) -> float | None:
    """How far along a line is the first point that is so far, in a straight line, from the one at `start`."""
    distances = (start + length * np.geomspace(1, 30, 150)).clip(max=line.length)
    reach = np.abs(_spots_along(line, distances) - spot_along(line, start))
    beyond = np.flatnonzero(reach >= length * (1 - 1e-4))
    if not len(beyond):
        return None
    # Looked for again more finely, since any error would be a gap at the joint.
    distances = np.linspace(distances[max(beyond[0] - 1, 0)], distances[beyond[0]], 40)
    reach = np.abs(_spots_along(line, distances) - spot_along(line, start))
    return float(np.interp(length, np.maximum.accumulate(reach), distances))


def _keeps_close(line: Line, start: float, model: Model) -> bool:
    end = _chord_end(line, start, model.length)
    if end is None:
        return False
    chord = shapely.LineString(as_pairs(np.array([spot_along(line, start), spot_along(line, end)])))
    return bool(stretch_of(line, start, end).hausdorff_distance(chord) <= max(model.width / 2, model.length / 10))
