"""Which hidden figures a side's men see from where they stand."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import Found, Game
from jumpline.model.geometry import EPSILON, Point
from jumpline.model.knowledge import is_lying_hidden
from jumpline.model.view import Played
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.rules.sight.lines import Block, blocks_from


def hidden_figures_seen_from(now: Played, side: str, eye: Point, within: float | None = None) -> list[Figure]:
    """List the figures of other sides' hidden units that are seen from a place. `now` is the umpire's view.

    `within` shortens the house rules' range, for smoke or a darkness that lasts only some turns.
    """
    hidden = [each for each in on_the_table(now) if each.unit.side != side and is_lying_hidden(now, each.unit)]
    hidden = [each for each in hidden if within is None or math.dist(eye, each.at) <= within + EPSILON]
    blocks = blocks_from(now, eye, np.array([each.at for each in hidden], float).reshape(-1, 2))
    return [each for each, block in zip(hidden, blocks.tolist(), strict=True) if block == Block.NOTHING]


def in_a_row(places: Sequence[Point]) -> list[int]:
    """Return the places' indices in the order in which to number them: along the way that they are most spread."""
    xs, ys = [x for x, _y in places], [y for _x, y in places]
    runs_across = not places or max(xs) - min(xs) >= max(ys) - min(ys)
    return sorted(range(len(places)), key=lambda n: (xs[n], ys[n]) if runs_across else (ys[n], xs[n]))


def own_figures_found(now: Played) -> list[Figure]:
    """List the figures of the viewer's hidden units that he knows the enemy to have found."""
    game = now.game or Game()
    return [each for each in _own_hidden_figures(now) if each.man in game.men_seen(each.unit.id)]


def units_to_show(now: Played) -> list[Unit]:
    """List the viewer's units that have a figure on the map whom some enemy may not have found."""
    game = now.game or Game()

    def is_known_to_all(figure: Figure) -> bool:
        finders = {each.side for each in game.seen if each.unit == figure.unit.id and figure.man in each.men}
        return len(finders) >= (len(now.sides) - 1 if game.by_mail else 1)

    hidden = (each.unit for each in _own_hidden_figures(now) if not is_known_to_all(each))
    return list({unit.uid: unit for unit in hidden}.values())


def secrets_given_away(now: Played, turn: int) -> set[str]:
    """Return the ids of the viewer's secret units that, by that turn, had jumped, been shown or been found whole."""
    game, secret = now.game or Game(), [unit for unit in now.units if unit.secret]
    if not secret:
        return set()
    shown = {each.squad for each in game.log if each.what == "shown" and each.turn <= turn}
    found_later = {found.unit for each in game.log if each.turn > turn for found in each.found}
    found = {each.unit for each in game.seen} - {unit.id for unit in units_to_show(now)}
    return {
        unit.id
        for unit in secret
        if unit.title in shown
        or (unit.id in found and unit.title not in found_later)
        or (game.unit(unit.id).dice and unit.due <= turn)
    }


def _own_hidden_figures(now: Played) -> list[Figure]:
    own = {unit.uid for unit in now.units if unit.side and now.acts_for(unit.side) and is_lying_hidden(now, unit)}
    return [each for each in on_the_table(now) if each.unit.uid in own]


def what_was_seen(new: Sequence[Found], *, any_known: bool) -> str:
    """Name the figures that have just been found, or say that there are none."""
    if not new:
        return _("Nobody new is seen from there.") if any_known else _("No hidden enemy is seen from there.")
    counts = Counter((each.unit, each.man is None) for each in new)
    names = (unit if is_whole and count == 1 else f"{unit} ({count})" for (unit, is_whole), count in counts.items())
    return _("Seen from there: {units}.").format(units=", ".join(names))
