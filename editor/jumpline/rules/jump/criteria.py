"""What may be asked of a fit man's landing: that it is near an objective, unseen, or in cover."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from jumpline.model.geometry import Flags, Floats
from jumpline.model.ground import Terrain
from jumpline.rules.jump.onlookers import Onlookers
from jumpline.rules.jump.target import Target


@dataclass(frozen=True)
class Unseen:
    """Only men whom no enemy soldier sees count, and of those only the ones `near` an objective, if it is given."""

    onlookers: Onlookers
    near: Target | None = None
    roughly: bool = False  # from a raster, for very many landings

    def holds(self, x: Floats, y: Floats) -> Floats:
        """Return the chance that a man counts at each of those landings."""
        some = np.flatnonzero(self.near.holds(x, y)) if self.near else np.arange(len(x))
        judge = self.onlookers.roughly_unseen_at if self.roughly else self.onlookers.unseen_at
        chances = np.zeros(len(x))
        chances[some] = judge(x[some], y[some])
        return chances


@dataclass(frozen=True)
class InCover:
    """Only men count who land on terrain that gives any cover."""

    terrain: Terrain

    def ratings(self, x: Floats, y: Floats) -> Floats:
        """Return the cover at each point. There is none off the board."""
        by_layer = np.array([kind.cover or 0 for kind in self.terrain.types], float)
        return by_layer[self.terrain.layers_at(x, y)] * self.terrain.board.holds_each(x, y)

    def holds(self, x: Floats, y: Floats) -> Flags:
        return self.ratings(x, y) > 0


Criterion: TypeAlias = Target | Unseen | InCover


def area_of(criterion: Criterion | None) -> Target | None:
    """Return the area round an objective outside which nobody counts, if there is one."""
    if isinstance(criterion, Unseen):
        return criterion.near
    return criterion if isinstance(criterion, Target) else None


def roughened(criterion: Criterion | None) -> Criterion | None:
    """Return the criterion in a form that is quick on very many landings."""
    return replace(criterion, roughly=True) if isinstance(criterion, Unseen) else criterion
