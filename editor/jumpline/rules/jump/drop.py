"""The drop test: what a landing at one point would mean."""

from dataclasses import dataclass

from jumpline.model.content import Content
from jumpline.model.geometry import Point
from jumpline.model.ground import Ground, terrain_of
from jumpline.rules.jump.capture import Soldier, captor, soldiers
from jumpline.rules.jump.messages import ground_text
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import method_named


@dataclass(frozen=True)
class Drop:
    """What a man would meet who landed at a point."""

    at: Point
    ground: Ground
    captor: Soldier | None
    method: Method


def drop_at(scenario: Content, at: Point, side: str | None, turn: int = 1, drop: str | None = None) -> Drop:
    """What a man of `side` meets if he lands alive at a point, by the drop method of that id."""
    method = method_named(scenario, drop)
    ground = method.ground_at(terrain_of(scenario), at)
    if ground in (Ground.DEEP_WATER, Ground.OFF_BOARD):
        return Drop(at, ground, None, method)
    return Drop(at, ground, captor(at, soldiers(scenario, side, turn), method.reach), method)


def verdict(scenario: Content, drop: Drop) -> tuple[str, str]:
    """What the landing would mean: a headline, and the reason for it."""
    return drop.method.verdict(drop.ground, ground_text(scenario, drop.at), drop.captor)
