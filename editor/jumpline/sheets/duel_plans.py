"""One player's short plan for the duel, on paper."""

from collections.abc import Iterator, Sequence
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.plans import counted_area, suggested_line, suggested_posts
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.geometry import Point
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.planning import messages
from jumpline.planning.duel import Duel
from jumpline.sheets.blocks import Block, Drawing, Note, Title, heading, paragraph
from jumpline.sheets.pages import BLACK

_TYPE, _LINE, _LONGEST_NAME = 3.4, 4.6, 16


def blocks(view: View, duel: Duel, *, of_plans: bool) -> Iterator[Block]:
    question, dot = duel.question, 1.5 * Sizes.of(view.board).dot
    under = counted_area((ring for each in dict.fromkeys(question.targets) if each for ring in each.outlines()), dot)
    under += (mark for objective in view.objectives for mark in piece_marks(view, objective))

    def measured(number: int, name: str, at: Point) -> str:
        return f"{number}. {name[:_LONGEST_NAME]}: " + " · ".join(
            measures.table_length(view.board, each) for each in at
        )

    yield Title(_("The paratroops") if of_plans else _("The defender"), [view.title, measures.wind_text(view.wind)])
    yield paragraph(
        " ".join(
            [messages.shortening_cost(duel, of_plans=of_plans), *messages.wanted(question), messages.verdict(duel)]
        )
    )
    yield Note(
        " ".join(
            [_("Places are measured from the map’s left edge, and then from its top."), *messages.small_print(duel)]
        )
    )
    for plan in duel.short_plans if of_plans else ():
        sticks = list(enumerate(zip(question.squads, plan.choice, strict=True), 1))
        lines = (mark for n, (squad, line) in sticks for mark in suggested_line(view, squad, line, str(n), dot))
        words = [
            text
            for n, (squad, line) in sticks
            for text in (measured(n, squad.title, line.start), f"     {measures.heading_text(line.heading)}")
        ]
        yield heading(messages.roll_text(plan.faces), 2)
        if warning := messages.warning(duel, plan):
            yield heading(warning, 3)
        yield Drawing(partial(_map_and_list, view, [*under, *lines], words))
    for deployment in () if of_plans else duel.short_deployments:
        posted = [(sentry, at) for sentry, at in zip(question.sentries, deployment.choice, strict=True) if sentry.zone]
        posts = suggested_posts([at for _sentry, at in posted], question.reach, dot)
        words = [measured(n, sentry.unit.title, at) for n, (sentry, at) in enumerate(posted, 1)]
        yield heading(messages.roll_text(deployment.faces), 2)
        yield Drawing(partial(_map_and_list, view, [*under, *posts], words))


def _map_and_list(view: View, over: Sequence[Mark], words: Sequence[str], room: Point) -> tuple[Sequence[Mark], Point]:
    """They are one drawing, so that a list never lands beside another roll's map."""
    rect, small = board_rect(view), min(0.85 * room[1] / (len(words) * _LINE), 1)
    scale = min(0.62 * room[0] / rect.width(), 0.4 * room[1] / rect.height())
    width, height = rect.width() * scale, rect.height() * scale
    marks: list[Mark] = [
        Group([TerrainArtist().marks(view, rect, 0), *over], scale=scale, clip=rect),
        Ink(paths.box(0, 0, width, height), line=BLACK, width=0.25),
        *(Text(text, (width + 4, (n + 0.5) * _LINE * small), _TYPE * small, align=0) for n, text in enumerate(words)),
    ]
    return marks, (room[0], max(height, len(words) * _LINE * small))
