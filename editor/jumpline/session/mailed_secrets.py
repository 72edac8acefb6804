"""What only the umpire can know of a mailed move: the secret ground and the unseen enemies in its way."""

from collections.abc import Iterator

import shapely

from jumpline.i18n import _, few
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Unit
from jumpline.model.view import Played
from jumpline.rules.march.enemies import enemy_cells, enemy_warning
from jumpline.rules.march.moves import March
from jumpline.rules.play.table import as_it_stands
from jumpline.session.mailed_acts import Act
from jumpline.session.march_commands import MarchAlong


def with_secrets_met(act: Act, side: str, whole: Played) -> Act:
    """Add to a move's text what lies in its way. `whole` is the umpire's view before the move."""
    if act.fault or not (act.is_a_move and act.start and act.end):
        return act
    march = act.command if isinstance(act.command, MarchAlong) else None
    way = [whole.board.centre_of(cell) for cell in march.cells] if march else [act.start, act.end]
    line = shapely.LineString(way)
    met = [
        whole.title_of(each) for each in whole.terrain if not each.is_known_to(side) and each.geometry.intersects(line)
    ]
    texts = [act.text]
    if met:
        texts.append(_("The way crosses what this side does not know of: {terrain}.").format(terrain=few(met)))
    if march:
        texts += _true_march_texts(march, whole)
    return act._replace(text=" ".join(texts))


def _true_march_texts(command: MarchAlong, whole: Played) -> Iterator[str]:
    """Say so if a march costs more than its unit has, on the true ground, or runs into the enemy."""
    unit = whole.require(Unit, command.unit.id)
    if unit.centre is None or whole.board.cell_at(unit.centre) != command.cells[0]:  # it is put down in the same file
        unit = command.unit
    march = March.of(whole, unit)
    if not march.can_afford(march.price_route(command.cells)):
        paid = (n for n in range(len(command.cells), 0, -1) if march.can_afford(march.price_route(command.cells[:n])))
        stop = cell_name(command.cells[next(paid) - 1])
        text = _("Its {points} points take it only to {cell}. Once you have taken the file, drag it there.")
        yield text.format(points=measures.number(march.mp), cell=stop)
    if warning := enemy_warning(enemy_cells(as_it_stands(whole), unit), command.cells):
        yield warning
