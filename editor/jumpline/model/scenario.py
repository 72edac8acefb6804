"""A scenario as its file holds it."""

from dataclasses import dataclass

from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Side
from jumpline.model.rules import RULE_SETS, Rules

FORMAT = 3  # the newest that can be read


@dataclass(frozen=True, kw_only=True)
class Scenario(Content):
    """Everything in the file, secrets included. It is read, saved and owned by a `Session`, but never shown."""


def new_scenario(name: str, board: Board, uses: tuple[str, ...] = RULE_SETS) -> Scenario:
    """An empty scenario for two sides."""
    sides = (Side.new(id="blue", name=_("Blue")), Side.new(id="red", name=_("Red")))
    return Scenario(name=name, board=board, uses=uses, rules=Rules(water_goes_on=True), sides=sides)
