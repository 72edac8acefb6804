"""The drop test: what a landing at one point would mean."""

from dataclasses import dataclass

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.geometry import Point
from jumpline.model.ground import Ground, terrain_of
from jumpline.rules.jump.enemy import Soldier, captor, soldiers
from jumpline.rules.jump.messages import ground_text
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_named
from jumpline.rules.jump.scatter.messages import ROW_NAMES, outcome_rows
from jumpline.rules.jump.scatter.method import Scatter


@dataclass(frozen=True)
class Drop:
    at: Point
    ground: Ground
    captor: Soldier | None
    method: Method


def drop_at(scenario: Content, at: Point, side: str | None, turn: int = 1, drop: str | None = None) -> Drop:
    """A man of `side` lands alive at a point, by the drop method of that id."""
    method = method_named(scenario, drop)
    ground = method.ground_at(terrain_of(scenario), at)
    if ground in (Ground.DEEP_WATER, Ground.OFF_BOARD):
        return Drop(at, ground, None, method)
    return Drop(at, ground, captor(at, soldiers(scenario, side, turn), method.reach), method)


def verdict(scenario: Content, drop: Drop) -> tuple[str, str]:
    """A headline, and the reason for it."""
    ground = ground_text(scenario, drop.at)
    if isinstance(drop.method, Scatter):
        key = "enemy" if drop.captor else drop.ground.name.lower()
        return dict(zip(ROW_NAMES, outcome_rows(drop.method.data), strict=True))[key]
    if drop.captor:
        reason = _("Less than {radius} from a soldier of {unit}. {ground}.").format(
            radius=measures.length(scenario.board, scenario.rules.capture_radius),
            unit=drop.captor.unit.title,
            ground=ground,
        )
        return _("Captured"), reason
    headline, reason = {
        Ground.CLEAR: (_("Lands clear"), "{ground}."),
        Ground.ROUGH: (_("Difficult ground"), _("{ground}. He takes wounds equal to his lower damage die.")),
        Ground.DEEP_WATER: (_("Drowns"), "{ground}."),
        Ground.OFF_BOARD: (_("Off the board"), _("If unwounded, he comes back 2 turns later.")),
    }[drop.ground]
    return headline, reason.format(ground=ground)
