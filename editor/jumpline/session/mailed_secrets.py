"""What only the umpire can know of a mailed move: the secret ground and the unseen enemies in its way."""

from dataclasses import replace

import shapely

from jumpline.editing import forces
from jumpline.i18n import _, few
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead, bearing
from jumpline.model.view import Played
from jumpline.rules.march.enemies import enemy_cells, enemy_warning
from jumpline.rules.march.gridless import GridlessMove, cells_on_the_line
from jumpline.rules.march.moves import March
from jumpline.rules.play.table import as_it_stands
from jumpline.session.mailed_acts import Act
from jumpline.session.march_commands import MarchAlong, MarchStraight


def with_secrets_met(act: Act, side: str, whole: Played) -> Act:
    """Tell of what lies in a move's way, and cut a march short if it must be. `whole` is the umpire's view."""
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
    act = act._replace(text=" ".join(texts))
    if isinstance(act.command, MarchStraight):
        return _straight_on_the_true_ground(act, act.command, whole)
    return _on_the_true_ground(act, march, whole) if march else act


def _straight_on_the_true_ground(act: Act, command: MarchStraight, whole: Played) -> Act:
    """Stop a move with no grid where it really ends, and say so if it then meets the enemy."""
    assert act.start
    unit = forces.with_position(whole.require(Unit, command.unit.id), act.start)  # it may be put down in the same file
    move, texts, end = GridlessMove.of(March.of(whole, unit), act.start), [act.text], command.to
    if not move.reaches(end):
        heading = bearing(act.start, end)
        gone = move.length_on(heading) - whole.board.cells.near  # short of a barrier, or it could leave by the far side
        if gone <= 0:
            return act._replace(fault=_("The way is barred."))
        end = ahead(act.start, heading, gone)
        texts.append(_("It can go {length} this way.").format(length=measures.length(whole.board, gone)))
    if warning := enemy_warning(enemy_cells(as_it_stands(whole), unit), cells_on_the_line(whole.board, act.start, end)):
        texts.append(warning)
    return act._replace(text=" ".join(texts), command=replace(command, to=end), end=end)


def _on_the_true_ground(act: Act, command: MarchAlong, whole: Played) -> Act:
    """Stop a march where its points really run out, and say so if it then meets the enemy."""
    unit = whole.require(Unit, command.unit.id)
    if unit.centre is None or whole.board.cell_at(unit.centre) != command.cells[0]:  # it is put down in the same file
        unit = command.unit
    march, cells, texts = March.of(whole, unit), list(command.cells), [act.text]
    while not march.can_afford(march.price_route(cells)):
        cells.pop()
    if len(cells) == 1:
        return act._replace(fault=_("The way is barred."))
    if len(cells) < len(command.cells):
        stop = _("Its {points} points take it only to {cell}, so it stops there.")
        texts.append(stop.format(points=measures.number(march.mp), cell=cell_name(cells[-1])))
    if warning := enemy_warning(enemy_cells(as_it_stands(whole), unit), cells):
        texts.append(warning)
    end = whole.board.centre_of(cells[-1])
    return act._replace(text=" ".join(texts), command=replace(command, cells=tuple(cells)), end=end)
