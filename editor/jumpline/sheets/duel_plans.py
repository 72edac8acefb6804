"""Each player's short plan for the duel, on sheets of his own."""

from collections.abc import Iterator, Sequence
from functools import partial

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark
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
from jumpline.sheets.blocks import Block, Drawing, NewPage, Note, Title, heading, paragraph, table
from jumpline.sheets.pages import BLACK


def blocks(view: View, duel: Duel) -> Iterator[Block]:
    question, dot = duel.question, 1.3 * Sizes.of(view.board).dot
    area = counted_area((ring for each in dict.fromkeys(question.targets) if each for ring in each.outlines()), dot)
    edges = (_("From the west edge"), _("From the north edge"))

    def measured(at: Point) -> Iterator[str]:
        return (measures.table_length(view.board, each) for each in at)

    def opening(whose: str, *, of_plans: bool) -> Iterator[Block]:
        yield Title(whose, [view.title, measures.wind_text(question.scenario.wind)])
        yield paragraph(f"{messages.shortening_cost(duel, of_plans=of_plans)} {messages.verdict(duel)}")
        yield Note(" ".join(messages.small_print(duel)))

    yield from opening(_("The paratroops"), of_plans=True)
    for plan in duel.short_plans:
        sticks = list(enumerate(zip(question.squads, plan.choice, strict=True), 1))
        lines = (mark for n, (squad, line) in sticks for mark in suggested_line(line, squad.men, str(n), dot))
        yield heading(messages.roll_text(plan.faces), 2)
        yield Drawing(partial(_map, view, [*area, *lines]))
        rows = (
            (f"{n}. {squad.title}", *measured(line.start), measures.heading_text(line.heading))
            for n, (squad, line) in sticks
        )
        yield table((_("Squad"), *edges, _("Heading")), rows)
        if warning := messages.warning(duel, plan):
            yield Note(warning)
    if not question.posted_units:
        return
    yield NewPage()
    yield from opening(_("The defender"), of_plans=False)
    for deployment in duel.short_deployments:
        posted = [(sentry, at) for sentry, at in zip(question.sentries, deployment.choice, strict=True) if sentry.zone]
        posts = suggested_posts([at for _sentry, at in posted], view.rules.capture_radius, dot)
        yield heading(messages.roll_text(deployment.faces), 2)
        yield Drawing(partial(_map, view, [*area, *posts]))
        yield table(
            (_("Unit"), *edges),
            ((f"{n}. {sentry.unit.title}", *measured(at)) for n, (sentry, at) in enumerate(posted, 1)),
        )


def _map(view: View, over: Sequence[Mark], room: Point) -> tuple[Sequence[Mark], Point]:
    rect = board_rect(view)
    scale = min(room[0] / rect.width(), 0.26 * room[1] / rect.height())
    size = rect.width() * scale, rect.height() * scale
    marks = Group([TerrainArtist().marks(view, rect, 0), *over], scale=scale, clip=rect)
    return [marks, Ink(paths.box(0, 0, *size), line=BLACK, width=0.25)], size
