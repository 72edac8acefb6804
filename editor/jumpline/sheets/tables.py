"""Fitting a table to a width, for PDF and Word alike. Widths are in millimetres, and type in points."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from jumpline.drawing.fonts import Face, text_width
from jumpline.model.memo import by_identity
from jumpline.model.prose import Span, Spans, plain_text
from jumpline.sheets.blocks import SIGN, Row, Table, spans

INDENT = 2.0  # for each level of a row's depth
DEEPEST = 6  # levels of indent
PAD = 1.1  # at each side of a cell
SIGN_GAP = 1.0
USUAL_SIZE = 9.5  # of type, beside which a sign has its full size
TO_WRITE_IN = 7.0  # the narrowest column of a form
_NAME_WIDTH = 11  # ems, below which a name is crushed if it has to be broken
_LONG_HEADING = 6  # ems
_BETWEEN = "\N{NO-BREAK SPACE}· "  # the parts of a remark
_NUMBER = re.compile(r"[-+–]?[\d.,]*|[\d.,]+ (cm|in)")


def sign_scale(size: float) -> float:
    """Return the share of its usual size that a sign has beside that type."""
    return 0.88 * size / USUAL_SIZE


def indent_of(row: Row, size: float) -> float:
    """Return how far in a row's first cell begins, after any sign."""
    return min(row.depth, DEEPEST) * INDENT + (SIGN[0] * sign_scale(size) + SIGN_GAP if row.sign else 0)


def remark_indent(row: Row, widths: Sequence[float], size: float) -> float:
    """Return how far in a row's remark begins, which is under its name."""
    return widths[0] if row.is_numbered and len(widths) > 1 else indent_of(row, size)


def column_widths(table: Table, width: float, size: float = USUAL_SIZE) -> list[float]:
    """Share a width among the columns.

    Each gets what its text needs. If that is too much, the widest give way, down to their longest word.
    """
    wanted, least = measure_columns(table, width / 2, size)
    if table.shares:
        shared = [width * share / sum(table.shares) for share in table.shares]
        return _narrow_columns(shared, least, width, shared)
    if sum(wanted) > width:
        return _narrow_columns(wanted, least, width, [width] * len(wanted))
    if width > 110 and sum(wanted) <= 0.3 * width:  # a small table would look lost across a whole page
        width /= 2
    spare = width - sum(wanted)
    return [each + spare * (each / sum(wanted) + 1 / len(wanted)) / 2 for each in wanted]


def least_width(table: Table, size: float) -> float:
    """Return the width below which words would be broken, or names crushed."""
    _wanted, least = measure_columns(table, 45, size)
    return sum(least)


def fit_table(table: Table, width: float, size: float) -> Table:
    """Return a table of named things that reads well in that width.

    Where its rows would be tall or their names crushed, columns move to a line under each row: first those of words,
    the widest first, and only then those of figures, from the right. Its peers move the same columns.
    """
    if not table.may_fold:
        return table
    folded = {plain_text(each.head[n]) for each in (table, *table.peers) for n in _columns_to_fold(each, width, size)}
    kept = [n for n, heading in enumerate(table.head) if n == 0 or plain_text(heading) not in folded]
    if len(kept) < len(table.head):
        table = _fold_columns(table, kept)
    return _with_commanders_under(table, width, size)


def _columns_to_fold(table: Table, width: float, size: float) -> list[int]:
    wanted, least = measure_columns(table, width / 2, size)
    is_figure = numeric_columns(table)
    name_width = min(wanted[0], max(least[0], 0.46 * width))
    kept = list(range(1, len(wanted)))
    for column in sorted(kept, key=lambda n: (is_figure[n], -n if is_figure[n] else -wanted[n])):
        if name_width + sum(wanted[n] for n in kept) <= width:
            break
        if is_figure[column] and least[0] + sum(least[n] for n in kept) <= width:
            break
        kept.remove(column)
    return [n for n in range(1, len(wanted)) if n not in kept]


def _fold_columns(table: Table, kept: list[int]) -> Table:
    """Move the other columns under each row. What most rows have in one is said once, at the table's foot."""
    usual = {
        n: Counter(row.cells[n] for row in table.rows if not row.is_group).most_common(1)[0][0]
        for n, line in enumerate(table.usual)
        if line and n not in kept
    }
    rows = [_fold_row(row, table, kept, usual) for row in table.rows]
    if usual:
        foot = Span(" ".join(plain_text(table.usual[n]) for n in usual), italic=True)
        # A row of its own, since under a unit or a total it would seem to speak of that one.
        rows.append(Row([(foot,), *[()] * (len(kept) - 1)], is_group=True))
    return Table([table.head[n] for n in kept], rows, blanks=table.blanks, may_fold=table.may_fold)


def _with_commanders_under(table: Table, width: float, size: float) -> Table:
    """Set every group's commander, the second span of its name, on the line below if any does not fit beside it."""
    widths, em = column_widths(table, width, size), size * 25.4 / 72

    def is_led(row: Row) -> bool:
        return row.is_group and len(row.cells[0]) == 2

    def fits(row: Row) -> bool:
        room = sum(widths[: first_cell_span(row)]) - indent_of(row, size) - 2 * PAD
        return text_width(plain_text(row.cells[0]), em, "bold") <= room

    def lowered(row: Row) -> Row:
        name, commander = row.cells[0]
        remark = (Span(commander.text.lstrip("–—-,:· ")), *spans(_BETWEEN if row.remark else ""), *row.remark)
        return row._replace(cells=[spans(name.text.rstrip()), *row.cells[1:]], remark=remark)

    if all(map(fits, filter(is_led, table.rows))):
        return table
    return table._replace(rows=[lowered(row) if is_led(row) else row for row in table.rows])


def _fold_row(row: Row, table: Table, kept: list[int], usual: dict[int, Spans]) -> Row:
    labels = [() if n in table.unlabelled else label for n, label in enumerate(table.head)]
    parts = [(labels[n], cell) for n, cell in enumerate(row.cells) if n not in kept and cell != usual.get(n)]
    remark: list[Span] = []
    for label, cell in (*parts, ((), row.remark)):
        if cell and remark:
            remark.append(Span(_BETWEEN))
        if cell and label:
            remark.append(Span(f"{plain_text(label)}:\N{NO-BREAK SPACE}"))
        remark += cell
    return row._replace(cells=[row.cells[n] for n in kept], remark=tuple(remark))


def measure_columns(table: Table, longest_word: float, size: float) -> tuple[list[float], list[float]]:
    """Return the width at which each column breaks no line, and that at which it breaks no word and crushes no name."""
    em = size * 25.4 / 72
    wanted = [0.0] * len(table.head)
    least = [TO_WRITE_IN if table.blanks and n else 0.0 for n in range(len(table.head))]
    for cell in _cells_in_ems(table):
        extra = 2 * PAD + 0.3 + (0 if cell.column else indent_of(cell.row, size))
        least[cell.column] = max(least[cell.column], min(cell.least * em + extra, longest_word))
        wanted[cell.column] = max(wanted[cell.column], cell.whole * em + extra)
    return list(map(max, wanted, least)), least


class _Cell(NamedTuple):
    row: Row
    column: int
    whole: float  # its width with no line broken
    least: float


@by_identity(lambda table: (table.head, table.rows))
def _cells_in_ems(table: Table) -> list[_Cell]:
    """Measure every cell that has any text, or is the first of its row."""
    cells = []
    head = head_row(table)
    for row in (head, *table.rows):
        for column, cell in enumerate(row.cells):
            if column and not cell and row is not head:
                continue
            face: Face = "bold" if row.is_group or any(span.bold for span in cell) else "sans"
            text = plain_text(cell)
            whole = max(text_width(line, 1, face) for line in text.split("\n"))
            least = text_width(max(text.split(), key=len, default=""), 1, face)
            if column == 0 and row.sign:
                least = max(least, min(whole, _NAME_WIDTH))
            runs_on = column == 0 and row.is_group and row is not head
            if row is head and column and whole > _LONG_HEADING:
                whole *= 0.6  # it takes two lines sooner than crowd the rows
            cells.append(_Cell(row, column, 0 if runs_on else whole, least))
    return cells


def _narrow_columns(wanted: list[float], least: list[float], width: float, caps: list[float]) -> list[float]:
    """Find, by halving, the share of their caps at which the columns all just fit."""
    if sum(least) > width:  # words must be broken, so the longest are
        wanted, least, caps = least, [0.0] * len(least), [width] * len(least)
    low, high = 0.0, 1.0
    for _step in range(20):
        share = (low + high) / 2
        widths = [max(min(each, share * cap), floor) for each, cap, floor in zip(wanted, caps, least, strict=True)]
        if sum(widths) > width:
            high = share
        else:
            low = share
    return [each * width / sum(widths) for each in widths]


def head_row(table: Table) -> Row:
    return Row(table.head, is_group=True)


def numeric_columns(table: Table) -> list[bool]:
    """Whether each column holds only numbers. The first names the rows, and never counts as one."""

    def is_numeric(cells: list[str]) -> bool:
        return any(cells) and all(map(_NUMBER.fullmatch, cells))

    return [n > 0 and is_numeric([plain_text(row.cells[n]) for row in table.rows]) for n in range(len(table.head))]


def first_cell_span(row: Row) -> int:
    """How many columns a row's first cell takes: a group's runs on over the empty ones."""
    if not row.is_group:
        return 1
    return next((n for n, cell in enumerate(row.cells) if n and cell), len(row.cells))
