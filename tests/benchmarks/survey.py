"""The designer's figures of sight, and the covered approach: `python tests/benchmarks/survey.py`."""

from dataclasses import replace

from common import blobs, peak_megabytes, seconds

from jumpline.model.board import Board
from jumpline.model.entities import Objective, Side, Zone
from jumpline.model.geometry import Polyline
from jumpline.model.ground import terrain_of
from jumpline.model.view import View
from jumpline.planning.covered_approach import Approaches
from jumpline.planning.sight_survey import survey_sight


def battlefield(shapes, width, height):
    """Every twelfth shape is a hill. Each side has a zone along its edge, and there are three objectives."""
    terrain = blobs(shapes, width, height, 9)

    def strip(west, east):
        return Polyline([(west * width, 0), (east * width, 0), (east * width, height), (west * width, height)])

    return View(
        board=Board(width=width, height=height),
        terrain=tuple(shape if n % 12 else replace(shape, type="hill") for n, shape in enumerate(terrain)),
        sides=(Side(id="blue"), Side(id="red")),
        zones=(
            Zone(id="west", side="blue", outline=strip(0, 0.15)),
            Zone(id="east", side="red", outline=strip(0.85, 1)),
        ),
        objectives=tuple(Objective(id=f"o{n}", at=(width * 0.7, height * n / 4), radius=5) for n in (1, 2, 3)),
    )


def measure(view):
    made = []
    survey = seconds(lambda: survey_sight(view))
    approach = seconds(lambda: made.append(Approaches(view, view.objectives[1], view.sides[0])))
    terrain, spots = terrain_of(view), ((x, view.board.height / 2) for x in range(5, 50))
    start = next(spot for spot in spots if terrain.passable[terrain.layer_at(spot)])
    spot = seconds(lambda: made[0].from_spot(start), 5)
    print(
        f"{len(view.terrain)} shapes: figures {survey:.2f} s, approach {approach:.2f} s, "
        f"another spot {spot * 1000:.0f} ms, {peak_megabytes():.0f} MB"
    )


if __name__ == "__main__":
    measure(battlefield(60, 180, 120))
    measure(battlefield(5000, 1600, 1060))
