"""The drop test: what a landing at one point would mean."""

from dataclasses import dataclass

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.geometry import Point
from jumpline.model.ground import Ground, terrain_of
from jumpline.rules.jump.enemy import Soldier, captor, soldiers


@dataclass(frozen=True)
class Drop:
    at: Point
    ground: Ground
    captor: Soldier | None


def drop_at(scenario: Content, at: Point, side: str | None, turn: int = 1) -> Drop:
    """A man of `side` lands alive at a point."""
    ground = terrain_of(scenario).ground_at(at)
    if ground in (Ground.DEEP_WATER, Ground.OFF_BOARD):
        return Drop(at, ground, None)
    return Drop(at, ground, captor(at, soldiers(scenario, side, turn), scenario.rules.capture_radius))


def ground_text(scenario: Content, at: Point) -> str:
    """For example "Woods, difficulty 2"."""
    if not scenario.board.holds(at):
        return _("Off the board")
    terrain = terrain_of(scenario)
    layer = terrain.layer_at(at)
    kind = terrain.types[layer]
    going = _("deep water") if kind.water == "deep" else measures.difficulty_text(terrain.difficulty[layer])
    return f"{kind.title}, {going}"


def verdict(scenario: Content, drop: Drop) -> tuple[str, str]:
    """A headline, and the reason for it."""
    ground = ground_text(scenario, drop.at)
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
