"""Says what would have to be bought or made, beyond what is still in the boxes."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from jumpline.editing.fitting.answers import Shortage
from jumpline.editing.fitting.covering import is_single
from jumpline.editing.fitting.kinds import LINES
from jumpline.editing.fitting.lengths import lay_line, models_for
from jumpline.editing.fitting.stock import Model, Stock
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.collection import length_on_board
from jumpline.model.geometry import Point, polygons_in
from jumpline.model.placings import place_area

_MOST_SIZES = 4  # of one type in the list of what is short, before like sizes are put together
_MOST_COUNTED = 4  # pieces that one area lacks, before it is told by its size
_MOST_TRIED = 100  # sections that are laid to count them; more are reckoned from their length
_DOZENS = 24
_TINY = 2  # times as long as the map's houses, from which the models are of another scale


def on_the_tape(table: Table, size: float) -> float:
    """A size in the collection's measure, in the table's."""
    return table.board.on_table(size * table.stock.metres)


def shortages(table: Table) -> Iterator[Shortage]:
    """What would have to be bought or made, by type."""
    by_piece, by_length, by_type = defaultdict(list), defaultdict(list), defaultdict(list)
    for want in (each for each in table.wants if each.short and not each.excuse):
        if (model := table.stock.model_of(want.shape)) and not (model.piece.bends or model.is_left):
            by_piece[model].append(want)
        elif want.role in LINES and want.lines:
            by_length[want.kind.id, bool(want.hindrance)].append(want)
        else:
            by_type[want.kind.id].append(want)
    yield from (_more_of(table, model, len(wants), wants) for model, wants in by_piece.items())
    yield from (_short_length(table, wants) for wants in by_length.values())
    for wants in by_type.values():
        if is_single(wants[0]) and oversize_of_houses(table) and (models := _own_models(table, wants[0])):
            model = min(models, key=lambda each: (-each.piece.owned, each.area))
            yield _more_of(table, model, _models_for_houses(table, wants, model), wants)
        else:
            yield from _short_pieces(table, wants)


def oversize_of_houses(table: Table) -> float:
    """How many times as long the models are as the houses that are short, if those are dozens and far smaller, or 0."""
    houses = [want for want in table.wants if is_single(want) and want.short and not want.excuse]
    models = [model.area for model in table.stock.alike(houses[0].kind) if model.area] if houses else []
    if len(houses) < _DOZENS or not models:
        return 0
    times = math.sqrt(min(models) / statistics.median(want.area.area for want in houses))
    return times if times >= _TINY else 0


def _own_models(table: Table, want: Want) -> list[Model]:
    return [model for model in table.stock.alike(want.kind) if model.kind.id == want.kind.id]


def _models_for_houses(table: Table, houses: list[Want], model: Model) -> int:
    """How many more models it takes, if each stands for all the houses within its own length."""
    bare, count = np.array([want.frame.centre for want in houses]), 0
    for shape in (shape for want in table.wants if want.role == "house" for shape in want.laid):
        bare = bare[np.abs(bare - complex(*shape.geometry.centroid.coords[0])) > model.length]
    while len(bare):
        bare, count = bare[np.abs(bare - bare[0]) > model.length], count + 1
    return max(count, 1)


def _more_of(table: Table, model: Model, count: int, wants: list[Want]) -> Shortage:
    size = round(model.length / table.stock.metres, 2), round(model.width / table.stock.metres, 2)
    text = _("{count} more {piece}").format(count=count, piece=model.piece.title)
    return Shortage(type=model.kind.id, piece=model.piece.id, count=count, size=size, uids=_uids(wants), text=text)


def _short_length(table: Table, wants: list[Want]) -> Shortage:
    """More of what ran out will do, but where the piece did not suit, the map's own width is wanted."""
    kind, metres, unit = wants[0].kind, table.stock.metres, table.board.table_unit
    owned = [] if wants[0].hindrance else [each for each in models_for(table, wants[0]) if each.kind.id == kind.id]
    bare, spare = sum(want.short for want in wants), sum(model.length_left for model in owned)
    if owned and not any(model.piece.bends for model in owned):
        model = max(owned, key=lambda each: each.piece.owned * each.length)
        count = math.ceil(round((_length_in_sections(table, wants, model) - spare) / model.length, 2))
        shortage = _more_of(table, model, max(count, 1), wants)
    else:
        across = (owned[0].width if owned else statistics.median(want.width for want in wants)) / metres
        along = (bare - spare if bare > spare else bare) / metres
        text = _("{type}: {length} {unit}, about {width} {unit} wide").format(
            type=kind.title,
            length=_whole(on_the_tape(table, along)),
            width=measures.number(max(on_the_tape(table, across), 0.1)),
            unit=unit,
        )
        width = round(across, 1) or 0.1
        shortage = Shortage(type=kind.id, length=_whole(along), width=width, uids=_uids(wants), text=text)
    # The set-up plan gives the length that is marked out, so that is told too where it is another figure.
    is_all_marked = all(want.marked for want in wants)
    if is_all_marked and (shortage.count or shortage.length != _whole(bare / metres)):
        text = _("{pieces}; or mark out {length} {unit}")
        text = text.format(pieces=shortage.text, length=_whole(table.board.on_table(bare)), unit=unit)
        return replace(shortage, text=text)
    return shortage


def _whole(length: float) -> int:
    return math.ceil(round(length, 3)) or 1


def _length_in_sections(table: Table, wants: list[Want], model: Model) -> float:
    """The length of the further sections that some shapes take. Joints waste some, so they are laid on trial."""
    if wants[0].role == "barrier" or sum(want.length for want in wants) > _MOST_TRIED * model.length:
        return model.length * sum(max(round(want.short / model.length), 1) for want in wants)
    trial = Table(table.scenario, Stock(table.stock.collection, table.scenario), table.wants)
    endless = trial.stock.models[model.piece.id]
    endless.left, length = math.inf, 0.0
    for want in wants:
        twin = replace(want, laid=[], marked=[])
        for line in want.lines:
            lay_line(trial, twin, line, [endless])
        laid = sum(table.stock.models[shape.piece or ""].length for shape in want.laid if not shape.by_length)
        whole = len(twin.laid) * model.length - laid
        length += max(min(whole, (math.ceil(want.short / model.length) + 1) * model.length), 0)
    return length


def _short_pieces(table: Table, wants: list[Want]) -> Iterator[Shortage]:
    lacks = [(want, *_lack(table, want)) for want in wants]
    is_varied = len({size for _want, _count, size in lacks}) > _MOST_SIZES
    groups = defaultdict(list)
    for want, count, size in lacks:
        groups[round(math.log(size[0] * size[1], 3)) if is_varied else size].append((want, count, size))
    for group in sorted(groups.values(), key=lambda each: -math.prod(each[0][2])):
        count = sum(count for _want, count, _size in group)
        along, across = (statistics.median_low(size[side] for _want, _count, size in group) for side in (0, 1))
        is_as_printed = len(group) == 1 and _is_marked_out(group[0][0])
        length, width = (
            measures.length_figure(table.board, side * table.stock.metres)
            if is_as_printed
            else measures.number(_rounded(on_the_tape(table, side)))
            for side in (along, across)
        )
        text = _("{type}: {count} of about {length} × {width} {unit}").format(
            type=wants[0].kind.title,
            count=count,
            length=length,
            width=width,
            unit=table.board.table_unit,
        )
        uids = _uids(want for want, _count, _size in group)
        yield Shortage(type=wants[0].kind.id, count=count, size=(along, across), uids=uids, text=text)


def _lack(table: Table, want: Want) -> tuple[int, Point]:
    """How many pieces a shape lacks, and their size: a few more of those that it has, or else one for it all."""
    if _is_marked_out(want):  # measured as the set-up plan does
        (shape,) = want.marked
        if shape.path:
            across, down = length_on_board(shape, table.board), shape.width or 0
        else:
            across, down = place_area(want.area, table.board).size
        return 1, (round(across / table.stock.metres, 2) or 0.01, round(down / table.stock.metres, 2) or 0.01)
    count, size = 1, want.needs or (want.frame.length, want.frame.width)
    if want.laid:
        model = min((table.stock.models[shape.piece or ""] for shape in want.laid), key=lambda each: each.area)
        lacking = want.short * want.area.area * (0.6 if want.role == "house" else 0.8)
        if not is_single(want):
            count, size = max(round(lacking / model.area), 1), (model.length, model.width)
        if count > _MOST_COUNTED and want.role != "house":
            shrink = math.sqrt(want.short * want.area.area / (want.frame.length * want.frame.width))
            count, size = 1, (shrink * want.frame.length, shrink * want.frame.width)
    along, across = (each / table.stock.metres for each in size)
    return count, (_rounded(along), _rounded(across))


def _is_marked_out(want: Want) -> bool:
    """Whether it is a crossing, or an area in one part, that the copy keeps with no piece."""
    if want.laid or len(want.marked) != 1:
        return False
    return want.role == "span" if want.marked[0].path else len(polygons_in(want.area)) == 1


def _rounded(size: float) -> float:
    return round(size) if size >= 10 else max(round(size * 2) / 2, 0.5)


def _uids(wants: Iterable[Want]) -> tuple[int, ...]:
    return tuple(want.shape.uid for want in wants)
