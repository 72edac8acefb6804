"""Says what stands for each shape, and what was decided."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import shapely

from jumpline.editing.fitting.answers import Match, Outcome
from jumpline.editing.fitting.kinds import OWN
from jumpline.editing.fitting.redrawing import type_for
from jumpline.editing.fitting.shortages import on_the_tape, oversize_of_houses
from jumpline.editing.fitting.table import Table
from jumpline.editing.fitting.wants import Want
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.collection import by_hand_note
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point
from jumpline.model.stand_ins import likeness

_MOST_NAMED = 6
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
            piece=model.piece.title, length=measures.number(on_the_tape(table, amount), 0), unit=unit
        )
    else:
        text = f"{measures.number(amount, 0)} × {model.piece.title}"
    return _("{pieces} (standing in)").format(pieces=text) if likeness(want.kind, model.kind) < OWN else text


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
        _("These have bends that are too tight for your straight sections: {names}."): [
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
    if times := oversize_of_houses(table):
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
    """A short list of shapes, by name if they are few, and otherwise by type. The nameless have their grid squares."""
    shapes = list(shapes)
    groups = defaultdict(list)
    for shape in shapes:
        is_named = bool(shape.name) and len(shapes) <= _MOST_NAMED
        groups[scenario.title_of(shape) if is_named else scenario.types[shape.type].title, is_named].append(shape)
    names = []
    for (title, is_named), alike in groups.items():
        name = title if len(alike) == 1 else f"{len(alike)} × {title}"
        if not is_named and len(alike) <= _MOST_NAMED:
            name += f" ({measures.in_a_row(scenario.board.name_of_middle(each.bounds) for each in alike)})"
        names.append(name)
    return measures.in_a_row(names)
