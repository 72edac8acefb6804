"""The rule of sight, read literally and slowly, with shapely's own cuts; and random maps to hold the engine to it."""

import itertools
import json
import math
import random

import shapely

from jumpline.formats.reading import read_scenario
from jumpline.model.hills import hill_levels

HAIR = 1e-5


def literal_block(scenario, start, end):
    """None, "range", "ground" or "terrain"."""
    rules, types, levels = scenario.rules, scenario.types, hill_levels(scenario)
    length = math.dist(start, end)
    if rules.sight_range is not None and length > rules.sight_range + 1e-6:
        return "range"
    if length == 0:
        return None
    line = shapely.LineString([start, end])

    def covering(point):
        return [shape for shape in scenario.terrain if shape.geometry.distance(point) <= 1e-6]

    def ground(point):
        relief = [shape for shape in covering(point) if types[shape.type].relief]
        hill = max((levels[shape.uid] for shape in relief if shape.uid in levels), default=0)
        return hill + any(shape.uid not in levels for shape in relief)

    low, high = (ground(shapely.Point(each)) + rules.eye_height for each in (start, end))
    lookout = 0.02 * scenario.board.scale if rules.lookout is None else rules.lookout
    cuts = {0, length, min(lookout, length), max(length - lookout, 0)}
    for shape in scenario.terrain:
        corners = shapely.points(shapely.get_coordinates(shape.geometry))
        touched = [*corners[shapely.distance(corners, line) <= 1e-6]]
        touched += [*shapely.points(shapely.get_coordinates(shape.geometry.boundary & line))]
        cuts.update(line.project(each) for each in touched)

    def length_under(top, first, last):
        over_first, over_last = (top - (low + (high - low) * at / length) for at in (first, last))
        if max(over_first, over_last) <= 1e-9:
            return 0
        share = 1 if min(over_first, over_last) >= 0 else max(over_first, over_last) / abs(over_first - over_last)
        return share * (last - first) if share * (last - first) > HAIR else 0

    depth = 0
    for first, last in itertools.pairwise(sorted(cuts)):
        middle = line.interpolate((first + last) / 2)
        if length_under(ground(middle), first, last):
            return "ground"
        standing = [shape.type for shape in covering(middle) if not types[shape.type].relief]
        kind = types[standing[-1] if standing else scenario.board.ground]
        if kind.visibility is not None and lookout <= (first + last) / 2 <= length - lookout:
            usual = 0.75 if (kind.look or kind.id) in ("hedge", "vineyard", "bunker") else 1
            under = length_under(ground(middle) + (usual if kind.height is None else kind.height), first, last)
            depth += under / kind.visibility if kind.visibility else math.inf if under else 0
    return "terrain" if depth > 1 + 1e-6 else None


def random_map_data(seed, shapes=14, step=5):
    """A 180 × 120 map whose corners are on a lattice, so that lines between its points run through and along them."""
    pick = random.Random(seed)

    def point():
        return [pick.randrange(0, 181, step), pick.randrange(0, 121, step)]

    terrain = []
    for _ in range(shapes):
        kind = pick.choice(
            ("woods", "woods", "building", "hedge", "road", "hill", "hill", "ridge", "vineyard", "crops")
        )
        x, y = point()
        reach = 12 if kind == "hill" else 2 if kind == "building" else 7
        across, down = (5 * pick.randint(1, reach) for _ in "xy")
        if kind in ("hedge", "road"):
            terrain.append({"type": kind, "path": [[x, y], [x + across, y], [x + 2 * across, y + down]], "width": 2.5})
        else:
            corners = [[x, y], [x + across, y], [x + across, y + down], [x, y + down]]
            terrain.append({"type": kind, "outline": corners[: pick.choice((3, 4, 4))]})
            if kind == "hill" and pick.random() < 0.4:
                terrain[-1]["level"] = pick.randint(1, 3)
    rules = pick.choice(({}, {}, {"lookout": 0}, {"eye_height": 1, "lookout": 5}, {"sight_range": 100}))
    board = {"width": 180, "height": 120, "ground": pick.choice(["open"] * 7 + ["orchard"])}
    return {
        "board": board,
        "rules": rules,
        "terrain_types": {"woods": {"height": pick.choice((1, 2))}},
        "terrain": terrain,
    }


def scenario_of(data):
    return read_scenario(json.dumps(data)).scenario
