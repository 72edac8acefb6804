"""What another scenario offers a viewer to take."""

from dataclasses import replace

from jumpline.editing import edits
from jumpline.editing.taking.places import is_from_here
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import BUILT_IN
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.views import view_as


def offer_of(source: Scenario, view: View, *, is_open_file: bool) -> View:
    """Return the sides, formations, units, terrain types and drop methods of a scenario that a viewer may take.

    From a copy of the scenario that he is in, a side is offered only what is its own. Raises InputError if there is
    nothing.
    """
    is_this_game = bool(source.game and view.game and source.game.id and source.game.id == view.game.id)
    is_this_scenario = is_open_file or is_this_game or is_from_here(view, source)
    side = view.view_of if view.view_of and is_this_scenario else source.view_of
    if side and not source.find(Side, side):
        raise InputError(_("Only the umpire can take from that file, since it is a version of this scenario."))
    offer = view_as(source, side)
    # A side sees the enemy only in part, so they would not come whole.
    partial = {each.uid for each in (*offer.sides, *offer.divisions, *offer.units) if not offer.may_edit(each)}
    offer = edits.substitute(offer, partial, lambda _thing: ())
    types = tuple(kind for kind in offer.terrain_types if kind != BUILT_IN.get(kind.id))
    if not (offer.sides or offer.divisions or offer.units or types or offer.drop_methods):
        raise InputError(_("It has no sides, units, terrain types or drop methods of its own."))
    return replace(offer, terrain_types=types, game=None)
