"""A player's best lines for each hour of the clock, on one sheet: he rolls the wind and reads its box."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.fonts import elide_text, wrap_text
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.drawing.plans import named_lines
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.geometry import Point, ahead
from jumpline.model.rules import Wind, clock_heading
from jumpline.model.tape import short_key, short_line_text
from jumpline.model.view import View
from jumpline.planning import messages
from jumpline.planning.hourly_plans import HourlyPlans, HourPlan
from jumpline.planning.matchup import Matchup
from jumpline.planning.slips import short_slip_text
from jumpline.rules.jump.doubtful_units import doubt_notes
from jumpline.sheets.pages import BLACK, GREY, MARGIN, Page
from jumpline.sheets.plan_maps import framed_map, ground_marks

_COLUMNS, _ROWS = 3, 4
_MOST_SQUADS = 6  # on one sheet
# In millimetres
_TYPE, _LINE = 3.1, 4.0
_PAD, _HEAD = 2.0, 8.0  # inside a box
_LEAST_MAP = 12.0
_DOT = 0.14  # of a map's lettering


def wind_sheet_pages(view: View, plans: HourlyPlans, paper: Point) -> list[Page]:
    """One page; or for a force too large for that, a page for each few squads."""
    numbers = range(len(plans.question.squads))
    return [
        Page(paper, partial(_draw_page, view, plans, numbers[first : first + _MOST_SQUADS], paper))
        for first in numbers[::_MOST_SQUADS]
    ]


def _draw_page(view: View, plans: HourlyPlans, squads: range, paper: Point) -> list[Mark]:
    room = paper[0] - 2 * MARGIN
    title = elide_text(f"{_('A line for each wind')}: {view.title}", room, 6, "bold")
    words = [line for text in _preamble(view, plans, squads) for line in wrap_text(text, room, _TYPE, "sans")]
    marks = [Text(title, (MARGIN, MARGIN + 3), 6, "bold", BLACK, align=0), *_written(words, (MARGIN, MARGIN + 8))]
    top = MARGIN + 10 + len(words) * _LINE
    width, height = room / _COLUMNS, (paper[1] - MARGIN - top) / _ROWS
    lists = [_listed(plans, plan, squads, width - 2 * _PAD) for plan in plans.hours]
    map_height = height - _HEAD - 2 * _PAD - max(map(len, lists)) * _LINE
    scale = min((width - 2 * _PAD) / view.board.width, map_height / view.board.height)
    zones = [plans.question.landing_zones[n] for n in squads]
    ground = ground_marks(view, plans.question, _DOT / scale, zones) if map_height >= _LEAST_MAP else []
    for index, (plan, listed) in enumerate(zip(plans.hours, lists, strict=True)):
        box = [Ink(paths.box(0, 0, width, height), line=GREY, width=0.2), *_box_head(plan, width)]
        shrink = min((height - _HEAD - _PAD) / (len(listed) * _LINE), 1)
        box.append(Group(_written(listed, (0, 0)), (_PAD, _HEAD), shrink))
        if ground and plan.lines:
            flown = _flown(view, plans, plan, squads, _DOT / scale)
            corner = (_PAD, height - _PAD - view.board.height * scale)
            box.append(Group(framed_map(view, [*ground, *flown], scale), corner))
        marks.append(Group(box, (MARGIN + index % _COLUMNS * width, top + index // _COLUMNS * height)))
    return marks


def _preamble(view: View, plans: HourlyPlans, squads: range) -> list[str]:
    """Who jumps, how the sheet is read, and what its figures count."""
    question = plans.question
    names = " · ".join(_numbered(plans, n, _with_zone(question, n)) for n in squads)
    wind = measures.wind_text(Wind(towards="random", force=view.wind.force))
    counts = [
        *([f"{plans.caution.title}."] if plans.caution else []),
        *messages.target_sentences(question),
        *([_("Only those who land unseen are counted.")] if question.unseen else []),
        *doubt_notes(view, question.squads),
    ]
    how = _("Roll the wind, and use the box with that number. Lay a ruler from a line’s first point, its start.")
    if not any(map(question.line_length, squads)):
        how = _("Roll the wind, and aim at the point in the box with that number.")
    elif not all(map(question.line_length, squads)):
        how = " ".join([how, _("A lone point is an aim point, and is a ring on the map.")])
    return [f"{names}. {wind}.", f"{how} {short_key(view.board)}", " ".join(counts)]


def _with_zone(question: Matchup, squad: int) -> str:
    """A squad's name, and that of any zone that its plans keep to."""
    name, zone = question.squads[squad].title, question.landing_zones[squad]
    return _("{unit} (landing zone: {zone})").format(unit=name, zone=zone.title) if zone else name


def _numbered(plans: HourlyPlans, squad: int, text: str) -> str:
    return f"{squad + 1}. {text}" if len(plans.question.squads) > 1 else text


def _listed(plans: HourlyPlans, plan: HourPlan, squads: range, width: float) -> list[str]:
    """One box's lines of text."""
    question = plans.question
    texts = [
        _numbered(plans, n, short_line_text(question.scenario.board, plan.lines[n], question.line_length(n)))
        for n in squads
        if plan.lines
    ]
    texts += [plan.outcome_text, *_slip_warning(plans, plan, squads)]
    return [line for text in texts for line in wrap_text(text, width, _TYPE, "sans")]


def _slip_warning(plans: HourlyPlans, plan: HourPlan, squads: range) -> list[str]:
    """Which of these squads' lines must be laid with care, and the most that one of them risks."""
    risky = [n for n, more in enumerate(plan.slips) if more and n in squads]
    if not risky:
        return []
    text = short_slip_text(plans.question.scenario.board, max(plan.slips[n] for n in risky))
    if len(plans.question.squads) == 1:
        return [text]
    return [_("No. {numbers}: {warning}").format(numbers=", ".join(str(n + 1) for n in risky), warning=text)]


def _box_head(plan: HourPlan, width: float) -> list[Mark]:
    """The hour, with an arrow down its wind."""
    middle, wind = (width - _PAD - 3, _HEAD / 2 + 0.5), clock_heading(plan.hour)
    return [
        Text(measures.clock_text(plan.hour).capitalize(), (_PAD, middle[1]), 4.4, "bold", BLACK, align=0),
        *arrow(ahead(middle, wind, -3), ahead(middle, wind, 3), BLACK, 0.5),
    ]


def _flown(view: View, plans: HourlyPlans, plan: HourPlan, squads: range, dot: float) -> list[Mark]:
    numbered = [replace(plans.question.squads[n], name=str(n + 1)) for n in squads]
    return named_lines(view, numbered, [plan.lines[n] for n in squads], 1.3 * dot)


def _written(lines: Sequence[str], corner: Point) -> list[Mark]:
    x, y = corner
    return [Text(text, (x, y + (n + 0.5) * _LINE), _TYPE, colour=BLACK, align=0) for n, text in enumerate(lines)]
