"""Who won and why, the points, and what each side lost."""

from collections.abc import Iterable, Iterator

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit
from jumpline.model.game import Loss
from jumpline.model.prose import Paragraph, Span
from jumpline.model.strength import men_or_stands
from jumpline.model.view import Played, View
from jumpline.rules.jump import messages
from jumpline.rules.play import result
from jumpline.rules.play.conditions import is_over
from jumpline.sheets.blocks import Block, Row, Table, heading, paragraph, spans, table
from jumpline.sheets.pack.contents import Edition, prose_blocks


def result_blocks(edition: Edition) -> Iterator[Block]:
    """Yield the winner and the players' note, then the victory text and the points."""
    view = edition.view
    winner = result.winner_text(view)
    yield heading(winner or _("Result"))
    if not winner:
        yield paragraph(_("The players have not said who won."))
    for line in filter(str.strip, result.result_of(view).note.splitlines()):
        yield Paragraph((Span(line, italic=True),))
    if view.victory:
        yield heading(_("Victory conditions"), 2)
        yield from prose_blocks(edition, view.victory, 2)
    if result.has_score(view):
        yield heading(_("Score"), 2)
        yield paragraph(result.score_text(view))
        yield table((_("Objective"), _("Points"), _("Held by")), _held_objectives(view))


def _held_objectives(view: View) -> Iterator[tuple[str, str, str]]:
    for objective in result.objectives_to_hold(view):
        holder = result.holder_of(view, objective)
        yield objective.title, measures.number(result.points_for(objective)), holder.title if holder else "–"
    for side in view.sides:
        if points := result.secret_points(view, side):
            yield _("Secret objectives"), measures.number(points), side.title


def loss_blocks(now: Played) -> Iterator[Block]:
    """Yield each side's totals above the losses of its units, and then the men who were taken as they landed."""
    losses = result.losses(now)
    if any(each.total for each in losses.values()):
        yield heading(_("Losses"))
        for table_of in result.loss_tables(now):
            rows = []
            for title, units in table_of.groups:
                rows.append(_row_of_losses(title, units, [losses[unit.id] for unit in units])._replace(is_group=True))
                rows += [_row_of_losses(unit.title, [unit], [losses[unit.id]])._replace(depth=1) for unit in units]
            head = (*table_of.headings, _("Intact") if table_of.is_equipment else _("Unhurt and free"))
            yield Table([spans(each) for each in head], rows)
    elif is_over(now):
        yield heading(_("Losses"))
        yield paragraph(_("No losses were recorded."))
    yield from _prisoners(now)


def _row_of_losses(title: str, units: Iterable[Unit], losses: Iterable[Loss]) -> Row:
    men, loss = sum(unit.strength for unit in units), result.add_losses(losses)
    counts = (str(count) if count else "–" for count in (men, *loss.counts, max(men - loss.total, 0)))
    return Row([spans(title), *map(spans, counts)])


def _prisoners(now: Played) -> Iterator[Block]:
    rows = []
    for man in messages.men_to_tell_of(result.captured_men(now)):
        captor = man.beside.unit.title if man.beside else _("A soldier not on the map")
        rows.append((man.squad.title, messages.name_in_squad(man), str(man.wounds), captor))
    if rows:
        squads = (man.squad for man in result.captured_men(now))
        yield heading(_("Taken prisoner on landing"), 2)
        yield table((_("Squad"), men_or_stands(squads, _("Man"), _("Stand")), _("Wounds"), _("Taken by")), rows)
