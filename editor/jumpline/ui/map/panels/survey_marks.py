"""How the Sight page shows a finding or an approach on the map."""

from collections.abc import Sequence

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.dead_ground import eye_marks
from jumpline.drawing.marks import Ink, Mark
from jumpline.model.geometry import Point
from jumpline.planning.covered_approach import Approach
from jumpline.planning.sight_findings import Finding
from jumpline.ui.canvas.pointer import ACCENT, highlight_marks, knob

_SEEN, _UNSEEN, _DIRECT = "#d1281b", "#17803a", "#33383d"


def finding_marks(finding: Finding, pixel: float) -> list[Mark]:
    """Its zones in outline, and its lines with an eye where each starts."""
    marks: list[Mark] = []
    if outlook := finding.outlook:
        zones = [finding.zone] if finding.zone else outlook.zones
        marks += (mark for zone in zones for mark in highlight_marks(zone.geometry))
        if outlook.units and not finding.zone:
            marks += eye_marks(outlook.eyes, 0.7 * pixel)
    for line in finding.lines:
        marks += _cased(line, ACCENT, 2.5)
    marks += (knob(line.end, pixel) for line in finding.lines)
    return [*marks, *eye_marks([line.start for line in finding.lines], 0.8 * pixel)]


def approach_marks(approach: Approach) -> list[Mark]:
    """The direct way dashed, and the covered one thin where it is unseen and thick where it is seen."""
    direct = paths.line(*approach.direct.points)
    marks: list[Mark] = [Ink(direct, line=WHITE, width=-3), Ink(direct, line=_DIRECT, width=-1.5, dashes=(4, 3))]
    marks += _cased(approach.covered.points, _UNSEEN, 3)
    return [*marks, *(mark for part in approach.covered.seen_parts for mark in _cased(part, _SEEN, 5.5))]


def _cased(points: Sequence[Point], colour: str, pixels: float) -> list[Mark]:
    path = paths.line(*points)
    return [Ink(path, line=WHITE, width=-pixels - 2.5), Ink(path, line=colour, width=-pixels)]
