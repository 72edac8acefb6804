"""A label or a counter for each stand, and the blanks."""

import itertools
from collections.abc import Iterator, Sequence

from jumpline.i18n import _, cut_short, few
from jumpline.model import limits
from jumpline.model.entities import Side, Unit
from jumpline.model.geometry import Point
from jumpline.model.strength import strength_text
from jumpline.model.unit_sheets import SMALLEST_MM, STRENGTH, UnitSheetOptions, frontage_mm, printed_sides
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.sheets.units.cutting import FOLDED, Face, Piece, fold_together
from jumpline.sheets.units.faces import Wording, draw_back, draw_dummy, draw_front
from jumpline.sheets.units.fitting import refuse_long_text
from jumpline.sheets.units.insignia import Insignia
from jumpline.sheets.units.legibility import Legibility


def base_pieces(
    insignia: Insignia, options: UnitSheetOptions, room: Point, legibility: Legibility, progress: Progress
) -> tuple[list[Piece], list[str]]:
    """Every label or counter, side by side, and any warnings about their sizes."""
    view = insignia.view
    sides, columns, usual = printed_sides(view), options.columns_in(view), options.size_in(view)
    everyone = [unit for units in sides.values() for unit in units]
    count = sum(max(unit.base_count, 1) for unit in everyone) + options.blanks * len(sides)
    if count > limits.PRINTED_PIECES:
        message = _("That is {count} labels or counters, and the most is {limit}.")
        raise InputError(message.format(count=count, limit=limits.PRINTED_PIECES))
    widths = _own_widths(insignia, options, everyone, room) if options.frontage else {}
    pieces: list[Piece] = []
    for side, units in sides.items():
        fronts: list[Face] = []
        for unit in units:
            size = widths.get(unit.uid, usual[0]), usual[1]
            for wording in _wordings(unit, columns):
                progress((len(pieces) + len(fronts)) / count)
                fronts.append(draw_front(insignia, unit, wording, size, is_tinted=options.kind == "counters"))
                legibility.note(unit.title, fronts[-1].smallest_type * (FOLDED if options.back == "fold" else 1))
        # Blanks come in the sizes of the real counters. One that has no back lies face up, so it looks like a back.
        draw_blank = draw_back if options.back == "none" else draw_dummy
        like = itertools.islice(itertools.cycle(dict.fromkeys(face.size for face in fronts)), options.blanks)
        fronts += [draw_blank(insignia, side, size) for size in like]
        pieces += _with_backs(insignia, side, fronts, options.back)
    return pieces, list(_size_warnings(options, everyone, widths))


def _own_widths(insignia: Insignia, options: UnitSheetOptions, units: Sequence[Unit], room: Point) -> dict[int, float]:
    """The frontage of each unit's stands, by its uid, where it has one that can be printed."""
    height = options.size_in(insignia.view)[1] * (2 if options.back == "fold" else 1)
    widest = max(room) if height <= min(room) else min(room)
    widths = {unit.uid: frontage_mm(insignia.view, unit) or 0 for unit in units}
    return {uid: width for uid, width in widths.items() if SMALLEST_MM[options.kind] <= width <= widest}


def _size_warnings(options: UnitSheetOptions, units: Sequence[Unit], widths: dict[int, float]) -> Iterator[str]:
    if options.frontage and (others := [cut_short(unit.title, 40) for unit in units if unit.uid not in widths]):
        message = _("These have no frontage that can be printed, so they have the width chosen: {units}.")
        yield message.format(units=few(others))
    if options.back != "none" and len({widths.get(unit.uid) for unit in units}) > 1:
        yield _("Counters of different widths can be told apart from behind.")


def _with_backs(insignia: Insignia, side: Side | None, fronts: list[Face], back: str) -> list[Piece]:
    """A side's pieces. With backs they keep apart, or a strip of the enemy's colour would mark some from behind."""
    if back == "none":
        return [Piece(front) for front in fronts]
    backs = {size: draw_back(insignia, side, size) for size in {front.size for front in fronts}}
    batch = side.id if side else None
    if back == "fold":
        return [Piece(fold_together(front, backs[front.size]), batch=batch) for front in fronts]
    return [Piece(front, backs[front.size], batch) for front in fronts]


def _wordings(unit: Unit, columns: Sequence[str]) -> Iterator[Wording]:
    """What each of a unit's bases says. A man who has a name has that first, and his unit's under it."""
    count = max(unit.base_count, 1)
    is_man_by_man = count > 1 and count == unit.strength
    details = [_column_text(unit, each) for each in columns if not (each == STRENGTH and is_man_by_man)]
    for number in range(1, count + 1):
        man = unit.name_of_man(number) if count == unit.figure_count else ""
        under = " · ".join(filter(None, [unit.title if man else "", *details]))
        refuse_long_text(f"{man or unit.title} {under}".strip(), limits.LABEL_LETTERS)
        yield Wording(man or unit.title, under, f"{number}/{count}" if count > 1 else "")


def _column_text(unit: Unit, heading: str) -> str:
    """A unit's text in a column. A bare figure or letter would say nothing, so it follows its heading."""
    if heading == STRENGTH:
        return strength_text(unit)
    text = unit.details.get(heading, "").strip()
    return f"{heading} {text}" if text and sum(map(str.isalpha, text)) < 3 else text
