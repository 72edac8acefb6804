"""Lines that show what each house rule does. Each is judged on a strip of flat ground, by the scenario's rules."""

from dataclasses import replace

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.rules.sight.landscape import lookout_of
from jumpline.rules.sight.lines import Sightline, judge_line

_THIN = 0.03  # metres of the table, which is the least depth that is shown
_JUST_SHORT = 0.9999


def line_through(scenario: Content, kind: TerrainType) -> Sightline:
    """Return the line between two men on either side of more of this terrain than one sees through."""
    depth = max(1.6 * (kind.visibility or 0), _THIN * scenario.board.scale)
    gap = max(1.5 * lookout_of(scenario), 0.1 * scenario.board.scale, depth / 2)
    return _judge_strip(scenario, depth + 2 * gap, kind, (gap, gap + depth))


def line_into(scenario: Content, kind: TerrainType) -> Sightline:
    """Return the line to a man who is as deep in this terrain as he can be seen."""
    depth = _JUST_SHORT * ((kind.visibility or 0) + lookout_of(scenario))
    gap = max(1.5 * lookout_of(scenario), depth)
    return _judge_strip(scenario, gap + depth, kind, (gap, gap + 2 * depth))


def line_from_a_window(scenario: Content) -> Sightline:
    """Return the line from a man who is as far inside a building as the lookout allows, or just inside if it is 0."""
    depth = lookout_of(scenario) or _THIN * scenario.board.scale
    return _judge_strip(scenario, 4 * depth, BUILT_IN["building"], (0, depth))


def line_in_the_open(scenario: Content) -> Sightline:
    """Return a line over bare ground that is as long as the table, or longer than the range."""
    limit = scenario.rules.sight_range
    length = max(scenario.board.width, 1.25 * (limit or 0))
    return _judge_strip(scenario, length, BUILT_IN["open"], (0, length), limit)


def _judge_strip(
    scenario: Content, length: float, kind: TerrainType, span: tuple[float, float], limit: float | None = None
) -> Sightline:
    bare, (first, last) = TerrainType(id=f"under {kind.id}"), span
    strip = replace(
        scenario,
        board=replace(scenario.board, width=length, ground=bare.id),
        rules=replace(scenario.rules, sight_range=limit),
        terrain_types=(bare, kind),
        terrain=(Shape(type=kind.id, outline=Polyline([(first, 0), (last, 0), (last, 2), (first, 2)])),),
    )
    return judge_line(strip, (0, 1), (length, 1))
