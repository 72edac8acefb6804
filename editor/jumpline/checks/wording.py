"""How a problem names the thing at fault."""

from jumpline.model.content import Content
from jumpline.model.entities import Entity
from jumpline.model.geometry import Point
from jumpline.problems import Problem, Severity


def problem_about(
    scenario: Content, thing: Entity, message: str, severity: Severity, key: str | None = None, at: Point | None = None
) -> Problem:
    """Make a problem whose message begins with the name of the thing at fault."""
    return Problem(f"{scenario.title_of(thing)}: {message}", severity, subject=thing.uid, key=key, at=at)
