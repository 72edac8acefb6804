"""Says what stands for each shape, what is short, and what was decided."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import shapely

from jumpline.editing.fitting.answers import Match, Outcome, Shortage
from jumpline.editing.fitting.covering import is_single
from jumpline.editing.fitting.kinds import LINES, OWN
from jumpline.editing.fitting.redrawing import type_for
from jumpline.editing.fitting.stock import Model
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.collection import by_hand_note
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point
from jumpline.model.stand_ins import likeness

_MOST_SIZES = 4  # of one type in the list of what is short, before like sizes are put together
_MOST_NAMED = 6
_MOST_COUNTED = 4  # pieces that one area lacks, before it is told by its size
_DOZENS = 24
_TINY = 2  # times as long as the map's houses, from which the models are of another scale
_EXCUSES = {
    "off the table": N_("It is off the table."),
    "bare": N_("It is the bare table, and takes no piece."),
    "hidden": N_("It cannot be seen on the table, and takes no piece."),
}


def outcome_of(want: Want) -> Outcome:
    if want.excuse:
        return "needless"
    if want.laid:
        return "part" if want.short else "built"
    return "marked" if want.marked else "missing"


def match_of(table: Table, want: Want, laid: Sequence[Shape]) -> Match:
    """Describes what was laid for one shape."""
    used = table.stock.collection.used_by(want.laid, table.board)
    outcome = outcome_of(want)
    pieces = measures.in_a_row(_amount_text(table, want, id, amount) for id, amount in used.items())
    if want.excuse:
        text = _(_EXCUSES[want.excuse])
    elif outcome == "part":
        text = _("{pieces}; the rest is marked out") if want.marked else _("{pieces}, for only a part of it")
        text = text.format(pieces=pieces)
    elif outcome == "built":
        text = pieces
    elif outcome == "marked":
        text = _("No piece: mark it out with cloth or tape.")
    elif any(model.is_left for model in table.stock.alike(want.kind)):
        text = _("No piece that is left fits here, so it is left out.")
    else:
        text = _("No piece, so it is left out.")
    return Match(shape=want.shape, outcome=outcome, laid=tuple(laid), used=tuple(used.items()), text=text)


def _amount_text(table: Table, want: Want, id: str, amount: float) -> str:
    model, unit = table.stock.models[id], table.board.table_unit
    if model.piece.bends:
        text = _("{piece}, {length} {unit}").format(
            piece=model.piece.title, length=measures.number(_on_the_tape(table, amount), 0), unit=unit
        )
    else:
        text = f"{measures.number(amount, 0)} × {model.piece.title}"
    return _("{pieces} (standing in)").format(pieces=text) if likeness(want.kind, model.kind) < OWN else text


def _on_the_tape(table: Table, size: float) -> float:
    """A size in the collection's measure, in the table's."""
    return table.board.on_table(size * table.stock.metres)


def shortages(table: Table) -> Iterator[Shortage]:
    """What would have to be bought or made, by type."""
    by_piece, by_type = defaultdict(list), defaultdict(list)
    for want in (each for each in table.wants if each.short and not each.excuse):
        if (model := table.stock.model_of(want.shape)) and not (model.piece.bends or model.is_left):
            by_piece[model].append(want)
        else:
            by_type[want.kind.id, want.role in LINES and bool(want.lines)].append(want)
    yield from (_short_by_name(table, model, wants) for model, wants in by_piece.items())
    for (_id, is_by_length), wants in by_type.items():
        yield from [_short_length(table, wants)] if is_by_length else _short_pieces(table, wants)


def _short_by_name(table: Table, model: Model, wants: list[Want]) -> Shortage:
    size = round(model.length / table.stock.metres, 2), round(model.width / table.stock.metres, 2)
    text = f"{len(wants)} × {model.piece.title}"
    return Shortage(type=model.kind.id, piece=model.piece.id, count=len(wants), size=size, uids=_uids(wants), text=text)


def _short_length(table: Table, wants: list[Want]) -> Shortage:
    kind, metres = wants[0].kind, table.stock.metres
    # More of what ran out will do, but where the piece did not suit, the map's own width is wanted.
    owned = [model for model in table.stock.alike(kind) if model.kind.id == kind.id]
    ran_out = owned and not any(want.hindrance for want in wants)
    across = (owned[0].width if ran_out else statistics.median(want.width for want in wants)) / metres
    along = sum(want.short for want in wants) / metres
    length, width = math.ceil(round(along, 3)) or 1, round(across, 1) or 0.1
    text = _("{type}: {length} {unit}, about {width} {unit} wide").format(
        type=kind.title,
        length=round(_on_the_tape(table, along)) or 1,
        width=measures.number(max(_on_the_tape(table, across), 0.1)),
        unit=table.board.table_unit,
    )
    return Shortage(type=kind.id, length=length, width=width, uids=_uids(wants), text=text)


def _short_pieces(table: Table, wants: list[Want]) -> Iterator[Shortage]:
    lacks = [(want, *_lack(table, want)) for want in wants]
    is_varied = len({size for _want, _count, size in lacks}) > _MOST_SIZES
    groups = defaultdict(list)
    for want, count, size in lacks:
        groups[round(math.log(size[0] * size[1], 3)) if is_varied else size].append((want, count, size))
    for group in sorted(groups.values(), key=lambda each: -math.prod(each[0][2])):
        count = sum(count for _want, count, _size in group)
        along, across = (statistics.median_low(size[side] for _want, _count, size in group) for side in (0, 1))
        text = _("{type}: {count} of about {length} × {width} {unit}").format(
            type=wants[0].kind.title,
            count=count,
            length=measures.number(_rounded(_on_the_tape(table, along))),
            width=measures.number(_rounded(_on_the_tape(table, across))),
            unit=table.board.table_unit,
        )
        uids = _uids(want for want, _count, _size in group)
        yield Shortage(type=wants[0].kind.id, count=count, size=(along, across), uids=uids, text=text)


def _lack(table: Table, want: Want) -> tuple[int, Point]:
    """How many pieces a shape lacks, and their size: a few more of those that it has, or else one for it all."""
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


def _rounded(size: float) -> float:
    return round(size) if size >= 10 else max(round(size * 2) / 2, 0.5)


def _uids(wants: Iterable[Want]) -> tuple[int, ...]:
    return tuple(want.shape.uid for want in wants)


def notes_on(table: Table) -> Iterator[str]:
    """Sentences on all that the copy does otherwise than the original."""
    scenario, stock = table.scenario, table.stock
    wants = [want for want in table.wants if not want.excuse]
    if wants and not stock.models:
        yield _("The collection has no pieces.")
    yield from _note_on_the_scale(table)
    kinds = {want.kind.id: want.kind for want in wants}.values()
    spare = [model for model in stock.models.values() if model.is_by_hand and model.is_left]
    if by_hand := [model.piece for model in spare if any(likeness(kind, model.kind) for kind in kinds)]:
        yield by_hand_note(by_hand)
    stand_ins = {
        (stock.models[shape.piece or ""].kind.title, want.kind.title): None
        for want in wants
        for shape in want.laid
        if likeness(want.kind, stock.models[shape.piece or ""].kind) < OWN
        and type_for(table, want, shape) == want.kind.id
    }
    for piece, type in stand_ins:
        yield _("“{piece}” stands in for “{type}”, and is played as “{type}”.").format(piece=piece, type=type)
    lists = {
        _("With too few pieces, these are kept as drawn, to be marked out with cloth or tape: {names}."): [
            want for want in wants if want.marked and not (want.shape.secret or want.hindrance)
        ],
        _("Your pieces are too wide for some or all of these, and would cover what lies beside them: {names}."): [
            want for want in wants if want.hindrance == "too wide" and not want.shape.secret
        ],
        _("Your straight sections cannot turn so tightly as some or all of these: {names}."): [
            want for want in wants if want.hindrance == "too stiff" and not want.shape.secret
        ],
        _("Where no piece can serve, these are kept as drawn, to be marked out with cloth or tape: {names}."): [
            want for want in wants if want.marked and want.hindrance and not want.shape.secret
        ],
        _("These are secret, and are kept as drawn with no piece: {names}."): [
            want for want in table.wants if want.marked and want.shape.secret
        ],
        _("These are smaller or shorter than they were drawn: {names}."): [
            want for want in wants if want.laid and want.short and not want.marked
        ],
        _("These are left out: {names}."): [want for want in wants if not (want.laid or want.marked)],
        _("Rigid sections cannot keep exactly to the hexes: {names}."): [
            want for want in wants if want.hold and want.lines and _strays(table, want)
        ],
    }
    for message, listed in lists.items():
        if listed:
            yield message.format(names=names_of(scenario, (want.shape for want in listed)))
    for objective in scenario.objectives:
        if any(complex(*objective.at) in want.objectives and not _lies_under(want, objective.at) for want in wants):
            yield _("No piece could be laid right under the objective “{name}”.").format(name=objective.title)


def _note_on_the_scale(table: Table) -> Iterator[str]:
    """Says so if dozens of houses are short that are far smaller than the models."""
    houses = [want for want in table.wants if is_single(want) and want.short and not want.excuse]
    models = [model.area for model in table.stock.alike(houses[0].kind) if model.area] if houses else []
    if len(houses) < _DOZENS or not models:
        return
    times = math.sqrt(min(models) / statistics.median(want.area.area for want in houses))
    if times >= _TINY:
        note = _(
            "The map’s scale is far smaller than your models’, so one model stands for several buildings. "
            "For a model to each building, import or draw a smaller area at about 1:{scale}."
        )
        yield note.format(scale=int(float(f"{table.board.scale / times:.1g}")))


def _strays(table: Table, want: Want) -> bool:
    step = math.dist(*want.shape.polylines[0].array[:2])
    models = (table.stock.models[shape.piece or ""] for shape in want.laid)
    return any(not (model.piece.bends or math.isclose(model.length, step, rel_tol=0.02)) for model in models)


def _lies_under(want: Want, at: Point) -> bool:
    return any(shapely.intersects_xy(shape.geometry, *at) for shape in (*want.laid, *want.marked))


def names_of(scenario: Content, shapes: Iterable[Shape]) -> str:
    """A short list of shapes, by name if they are few, and otherwise by type."""
    shapes = list(shapes)
    counts: dict[str, int] = defaultdict(int)
    for shape in shapes:
        counts[scenario.title_of(shape) if len(shapes) <= _MOST_NAMED else scenario.types[shape.type].title] += 1
    return measures.in_a_row(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
