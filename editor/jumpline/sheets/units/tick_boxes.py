"""Lines of boxes in which to tick off a unit's losses."""

from collections.abc import Iterator

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import text_width
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.loss_boxes import loss_boxes, names_its_men
from jumpline.model.strength import count_text, stands_text
from jumpline.model.view import View
from jumpline.sheets.pages import BLACK
from jumpline.sheets.units.fitting import fit

PITCH = 1.25  # from line to line, in boxes
_Run = tuple[float, list[Mark]]  # boxes that stay together on a line, and their width


def box_worth(view: View, unit: Unit) -> str:
    """Say what one box is, unless it is one man or gun."""
    step = loss_boxes(view, unit).step
    if step == 1:
        return ""
    return _("Each box: {amount}").format(amount=count_text(step, unit.counted_in) if step else stands_text(1))


def box_lines(view: View, unit: Unit, width: float, box: float, quiet: Colour) -> list[list[Mark]]:
    """A unit's boxes, `box` high, in lines of at most `width`. Each line is drawn from its own top left corner."""
    if names_its_men(unit):
        runs = _named_boxes(unit, width, box, quiet)
    else:
        runs = _counted_boxes(loss_boxes(view, unit).stands, width, box, quiet)
    lines: list[list[Mark]] = [[]]
    x = 0.0
    for length, marks in runs:
        if lines[-1] and x + length > width + 0.01:
            lines.append([])
            x = 0
        lines[-1].append(Group(marks, (x, 0)))
        x += length + 0.4 * box
    return lines


def _draw_box(figure: int, x: float, box: float, quiet: Colour) -> list[Mark]:
    words = fit(str(figure), (0.86 * box, box), 0.44 * box).marks((x, 0), (box, box), colour=quiet)
    return [Ink(paths.box(x, 0, box, box), line=BLACK, width=0.18), *words]


def _counted_boxes(stands: list[list[int]], width: float, box: float, quiet: Colour) -> Iterator[_Run]:
    """A run for each stand. A unit with no stands has its boxes in fives."""
    most = 5 if len(stands) == 1 else max(int(width / box), 1)
    for figures in stands:
        for start in range(0, len(figures), most):
            run = figures[start : start + most]
            yield len(run) * box, [mark for n, each in enumerate(run) for mark in _draw_box(each, n * box, box, quiet)]


def _named_boxes(unit: Unit, width: float, box: float, quiet: Colour) -> Iterator[_Run]:
    """A box for each man, with his number in it and his name beside it, in columns."""
    size = 0.58 * box
    longest = max(text_width(name, size) for name in unit.roster) + 1.3 * box
    columns = max(int((width + 0.4 * box) / (longest + 0.4 * box)), 1)
    length = (width + 0.4 * box) / columns - 0.4 * box
    room = length - 1.25 * box, 1.2 * box
    for number in range(1, unit.figure_count + 1):
        name = fit(unit.name_of_man(number), room, size).marks((1.25 * box, 0), (room[0], box), align=0)
        yield length, [*_draw_box(number, 0, box, quiet), *name]
