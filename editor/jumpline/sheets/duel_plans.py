"""One player's short plan for the duel, on paper."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from jumpline.drawing.fonts import text_width
from jumpline.drawing.marks import Mark, Text
from jumpline.drawing.plans import suggested_line, suggested_posts
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.geometry import Point
from jumpline.model.sizes import Sizes
from jumpline.model.tape import point_text
from jumpline.model.view import View
from jumpline.planning import messages
from jumpline.planning.duel import Duel
from jumpline.sheets.blocks import Block, Drawing, Note, Title, heading, paragraph
from jumpline.sheets.plan_maps import framed_map, ground_marks

_TYPE, _LINE = 3.4, 4.6  # millimetres
_LONGEST_NAME, _LONGEST_LINE = 40, 60  # letters
_INDENT = "     "


def duel_blocks(view: View, duel: Duel, *, of_plans: bool) -> Iterator[Block]:
    """What to do on each roll of a d10: the paratroops' lines with `of_plans`, and otherwise the defender's posts."""
    summary = [
        messages.shortening_cost(duel, of_plans=of_plans),
        *messages.target_sentences(duel.question),
        messages.verdict(duel),
    ]
    yield Title(_("The paratroops") if of_plans else _("The defender"), [view.title, measures.wind_text(view.wind)])
    yield paragraph(" ".join(summary))
    yield Note(" ".join(messages.small_print(duel)))
    dot = 1.5 * Sizes.of(view.board).dot
    yield from _plans(view, duel, dot) if of_plans else _deployments(view, duel, dot)


def _plans(view: View, duel: Duel, dot: float) -> Iterator[Block]:
    ground = ground_marks(view, duel.question, dot, duel.question.landing_zones)
    for plan in duel.short_plans:
        marks = list(ground)
        words = []
        for number, (squad, line) in enumerate(zip(duel.question.squads, plan.choice, strict=True), 1):
            marks += suggested_line(view, squad, line, str(number), dot)
            length = duel.question.methods[number - 1].length(squad.figure_count)
            words += _listed(number, squad.title, messages.line_text(view.board, line, length))
        yield heading(messages.roll_text(plan.faces), 2)
        if warning := messages.guess_warning(duel, plan):
            yield heading(warning, 3)
        yield Drawing(partial(_draw_map_and_list, view, marks, words), size="column")


def _deployments(view: View, duel: Duel, dot: float) -> Iterator[Block]:
    question = duel.question
    ground = ground_marks(view, duel.question, dot)
    for deployment in duel.short_deployments:
        posted = [(sentry, at) for sentry, at in zip(question.sentries, deployment.choice, strict=True) if sentry.zone]
        posts = suggested_posts([at for _sentry, at in posted], question.reach, dot)
        words = []
        for number, (sentry, at) in enumerate(posted, 1):
            words += _listed(number, sentry.unit.title, point_text(view.board, at))
        yield heading(messages.roll_text(deployment.faces), 2)
        yield Drawing(partial(_draw_map_and_list, view, [*ground, *posts], words), size="column")


def _listed(number: int, name: str, where: str) -> list[str]:
    lines = textwrap.wrap(where, _LONGEST_LINE)
    return [f"{number}. {name[:_LONGEST_NAME]}", *(_INDENT + line for line in lines)]


def _draw_map_and_list(
    view: View, on_map: Sequence[Mark], words: Sequence[str], room: Point
) -> tuple[Sequence[Mark], Point]:
    """Draws a small map with its list beside it. They are one drawing, so that no list lands by another roll's map."""
    rect = board_rect(view)
    scale = min(0.5 * room[0] / rect.width(), 0.4 * room[1] / rect.height())
    width, height = rect.width() * scale, rect.height() * scale
    widest = max(text_width(text, _TYPE) for text in words)
    shrink = min(0.85 * room[1] / (len(words) * _LINE), (room[0] - width - 4) / widest, 1)
    marks = framed_map(view, on_map, scale)
    for n, text in enumerate(words):
        marks.append(Text(text, (width + 4, (n + 0.5) * _LINE * shrink), _TYPE * shrink, align=0))
    return marks, (room[0], max(height, len(words) * _LINE * shrink))
