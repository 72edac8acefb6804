"""Where dead ground is judged from."""

from dataclasses import dataclass

from jumpline.model.geometry import Point


@dataclass(frozen=True, kw_only=True)
class Viewpoint:
    """One of these: a point, or the id of a unit, a zone or a whole side."""

    at: Point | None = None
    unit: str | None = None
    zone: str | None = None
    side: str | None = None
