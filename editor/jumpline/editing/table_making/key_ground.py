"""The places on a table that are worth holding: its bridges, crossroads, hills, church and the like."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.collection import Collection
from jumpline.model.content import Content
from jumpline.model.crossings import drawn_as, spine_of
from jumpline.model.entities import Objective, Shape
from jumpline.model.geometry import Geometry, Point
from jumpline.model.ground import terrain_of

# Each kind's name, and how much it is worth fighting for.
_KINDS = {
    "bridge": (N_("The bridge"), 1.0),
    "church": (N_("The church"), 1.0),
    "crossroads": (N_("The crossroads"), 0.9),
    "bunker": (N_("The bunker"), 0.9),
    "junction": (N_("The road junction"), 0.8),
    "ford": (N_("The ford"), 0.8),
    "hill": (N_("The hill"), 0.8),
    "ridge": (N_("The ridge"), 0.8),
    "town": (N_("The town"), 0.8),
    "village": (N_("The village"), 0.8),
    "hamlet": (N_("The hamlet"), 0.8),
    "farm": (N_("The farm"), 0.7),
    "ruin": (N_("The ruin"), 0.7),
    "building": (N_("The house"), 0.6),
    "barn": (N_("The barn"), 0.55),
    "orchard": (N_("The orchard"), 0.4),
    "rocks": (N_("The rocks"), 0.4),
    "woods": (N_("The wood"), 0.35),
    "crops": (N_("The field"), -0.5),
    "ploughed": (N_("The field"), -0.5),
    "open": (N_("The open ground"), -1.0),
}
_BY_EDGE = {"woods": N_("The {edge} wood"), "crops": N_("The {edge} field"), "ploughed": N_("The {edge} field")}
_SETTLEMENTS = {"village": 9, "hamlet": 4, "farm": 2}  # the fewest buildings that make each
_NEIGHBOURS = 1.5  # the widest gap within a settlement, in buildings' breadths
_BUILDINGS = {"church": "church|chapel|abbey|iglesia|ermita|capilla", "barn": "barn|granero|pajar"}
_ROADS = ("road", "track", "sunken_road")
_MARGIN = 0.09  # of the table's shorter side, in which a place is too near the edge to be fought round
_MOST_OF_A_KIND = 8
_ONE_OF_SEVERAL = 0.1  # the worth of a house that players could not tell from its neighbours
_RADIUS = 5  # marks of the tape


class Site(NamedTuple):
    """A place that could be an objective."""

    kind: str
    at: Point
    worth: float
    shape: Shape | None = None
    edge: str = ""  # the one that it lies towards, which tells it from others of its kind

    @property
    def title(self) -> str:
        """The name that its author gave the shape, or else a place's name."""
        if self.shape and self.shape.name:
            return self.shape.name
        return _(_BY_EDGE[self.kind]).format(edge=self.edge) if self.edge else _(_KINDS[self.kind][0])

    def is_like(self, other: "Site") -> bool:
        """Whether the two could have one name, in any language."""
        return _KINDS[self.kind][0] == _KINDS[other.kind][0]

    def objective(self, scenario: Content, points: float, collection: Collection) -> Objective:
        """Makes its objective, named for its piece if the owner has only one. On a mat that is one cell."""
        board, name = scenario.board, self.title
        if self.shape and not self.shape.name and self.kind not in _SETTLEMENTS:
            piece = collection.piece_of(self.shape, board)
            name = piece.name if piece and piece.name and piece.count == 1 else name
        radius = 0 if board.cells.on_mat else round(_RADIUS * measures.tape_step(board), 3)
        # A shape that has a name of its own already shows it on the map.
        show_name = False if self.shape and self.shape.name else None
        return Objective(id=self.kind, name=name, at=self.at, radius=radius, points=points, show_name=show_name)


def sites_on(scenario: Content) -> list[Site]:
    """The places where a man can stand that are worth holding, the best first. Open ground makes up the number."""
    board, terrain = scenario.board, terrain_of(scenario)
    margin = _MARGIN * min(board.width, board.height)
    shares = (0.5, 0.3, 0.7)
    bare = (("open", (board.width * across, board.height * down), None) for across in shares for down in shares)
    found: dict[str, list[Site]] = {}
    for kind, (x, y), shape in itertools.chain(_features(scenario), _junctions(scenario), bare):
        at = board.centre_of(board.cell_at((x, y))) if board.cells.on_mat else (round(x, 1), round(y, 1))
        if margin <= at[0] <= board.width - margin and margin <= at[1] <= board.height - margin:
            found.setdefault(kind, []).append(Site(kind, at, _KINDS[kind][1], shape))
    houses = found.get("building", [])
    models = [(each.shape and (each.shape.name or each.shape.piece_name)) for each in houses]
    counts = Counter(models)
    found["building"] = []
    for house, model in zip(houses, models, strict=True):
        found["building"].append(house._replace(worth=_ONE_OF_SEVERAL) if counts[model] > 1 else house)
    for site in _settlements(scenario, houses):
        found.setdefault(site.kind, []).append(site)
    for kind in _BY_EDGE.keys() & found.keys():
        found[kind] = [each._replace(edge=_edge_towards(scenario, each.at)) for each in found[kind]]
    middle = board.width / 2, board.height / 2
    sites = [
        site
        for alike in found.values()
        for site in sorted(alike, key=lambda each: math.dist(each.at, middle))[: _MOST_OF_A_KIND + 1]
    ]
    can_stand = terrain.passable[terrain.layers_at(*np.array([each.at for each in sites]).reshape(-1, 2).T)]
    return sorted(itertools.compress(sites, can_stand), key=lambda each: -each.worth)


def _edge_towards(scenario: Content, at: Point) -> str:
    """The name of the edge that a place lies towards. One in the middle has none."""
    across, down = at[0] / scenario.board.width - 0.5, at[1] / scenario.board.height - 0.5
    edge = int(across > 0) if abs(across) > abs(down) else 2 + (down > 0)
    return measures.edge_names(scenario.board)[edge] if max(abs(across), abs(down)) > _MARGIN else ""


def _settlements(scenario: Content, houses: list[Site]) -> Iterator[Site]:
    """Each cluster of buildings, at the unnamed house that is nearest to its middle."""
    built = (each for each in scenario.terrain if drawn_as(scenario.types[each.type]) == "building" and not each.secret)
    areas = np.array([each.geometry for each in built], object)
    houses = [each for each in houses if each.shape and not each.shape.name]
    if not houses:
        return
    reach = _NEIGHBOURS / 2 * float(np.median(shapely.area(areas))) ** 0.5
    index, places = shapely.STRtree(areas), shapely.STRtree(shapely.points([each.at for each in houses]))
    for ground in shapely.get_parts(shapely.union_all(shapely.buffer(areas, reach, quad_segs=2))):
        count, middle = len(index.query(ground, "intersects")), ground.centroid.coords[0]
        kind = next((kind for kind, fewest in _SETTLEMENTS.items() if count >= fewest), None)
        if kind and (within := [houses[n] for n in sorted(places.query(ground, "intersects"))]):
            yield min(within, key=lambda each: math.dist(each.at, middle))._replace(kind=kind, worth=_KINDS[kind][1])


def _features(scenario: Content) -> Iterator[tuple[str, Point, Shape | None]]:
    """The middle of each shape of a kind that counts. Of stacked hills, only the top does."""
    shapes = [each for each in scenario.terrain if not (each.secret or each.geometry.is_empty)]
    hills = [each.geometry for each in shapes if scenario.types[each.type].relief]
    for shape in shapes:
        kind, area = drawn_as(scenario.types[shape.type]), shape.geometry
        if scenario.types[shape.type].relief:
            if any(hill.area < area.area and area.contains(hill.centroid) for hill in hills):
                continue
            kind = kind if kind == "ridge" else "hill"
        elif kind == "building":
            names = f"{shape.piece} {shape.piece_name} {shape.name}".casefold()
            kind = next((each for each, words in _BUILDINGS.items() if re.search(words, names)), kind)
        if kind in _KINDS and kind != "open":
            middle = area.centroid if area.contains(area.centroid) else area.representative_point()
            yield kind, (middle.x, middle.y), shape


def _junctions(scenario: Content) -> Iterator[tuple[str, Point, Shape | None]]:
    """Where three or more roads lead away. They are counted on a ring, so that sections that only abut are not."""
    roads = [each for each in scenario.terrain if drawn_as(scenario.types[each.type]) in _ROADS and len(each.path) > 1]
    roads = [each for each in roads if not each.secret]
    lines = np.array([spine_of(each) for each in roads], object)
    width = max((each.width or 0 for each in roads), default=0)
    tree, found = shapely.STRtree(lines), list[Geometry]()
    for one, other in tree.query(lines, "dwithin", 0.7 * width).T.tolist() if roads else ():
        if one >= other:
            continue
        place = shapely.shortest_line(lines[one], lines[other]).centroid
        if any(place.dwithin(each, 2 * width) for each in found):
            continue
        ring = place.buffer(1.5 * width).exterior
        ways = shapely.union_all(shapely.buffer(shapely.intersection(lines[tree.query(ring)], ring), width / 4))
        if (count := shapely.get_num_geometries(ways)) > 2:
            found.append(place)
            yield "crossroads" if count > 3 else "junction", (place.x, place.y), None
