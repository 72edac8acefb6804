"""The stamp by which a mailed file names the state of the game that it was made from."""

import hashlib
from dataclasses import replace

from jumpline.formats import emit
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.memo import by_identity
from jumpline.model.scenario import Scenario
from jumpline.model.view import View

_LENGTH = 12  # hex digits


def stamp_of(view: View) -> str:
    """Digest what a side knows of the game, the forces and the ground. It holds no secret, being made from the view.

    Texts and labels are left out, so that mending one does not spoil a file that is in the post.
    """
    game = replace(view.game or Game(), sent_from=None)
    if game.step != "moves":  # the other sides choose at the same time, and may send in their files first
        own = (each for each in game.units if (unit := view.find(Unit, each.id)) and unit.side == view.view_of)
        game = replace(game, waiting=(), units=tuple(own))
    state = Scenario(
        view_of=view.view_of,
        board=view.board,
        turns=view.turns,
        wind=view.wind,
        rules=view.rules,
        terrain_types=tuple(sorted(view.types_in_use, key=lambda kind: kind.id)),
        drop_methods=view.drop_methods,
        zones=view.zones,
        objectives=view.objectives,
        divisions=view.divisions,
        units=view.units,
        game=game,
    )
    return _digest(_text_of(state) + _terrain_digest(view))[:_LENGTH]


@by_identity(lambda view: (view.terrain,))
def _terrain_digest(view: View) -> str:
    return _digest(emit.inline(SCENARIO.values["terrain"].data(view.terrain)))


def _text_of(scenario: Scenario) -> str:
    return emit.document(SCENARIO.data(scenario))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
