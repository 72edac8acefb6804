"""What every made table must obey, read from its shapes alone, and some collections to make tables from."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.collection import read_collection
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.crossings import drawn_as, spine_of
from jumpline.model.geometry import Polyline
from jumpline.model.scenario import new_scenario
from jumpline.session.views import view_as

SMALL, LARGE = (read_collection(Path(__file__).parent / f"collections/{name}-box.yaml") for name in ("small", "large"))
WATERS, WAYS, SPANS = ("river", "stream"), ("road", "track", "sunken_road", "causeway"), ("bridge", "ford")
BOUNDARIES, HOUSES = ("hedge", "wall", "fence"), ("building", "ruin", "town")


def box_with(*pieces, without=(), base=SMALL):
    return replace(base, pieces=(*(each for each in base.pieces if each.type not in without), *pieces))


SECTIONS = box_with(
    Piece(id="road", type="road", section=30, width=6, count=9),
    Piece(id="short-road", type="road", section=15, width=6, count=4),
    Piece(id="river", type="river", section=25, width=8, count=9),
    without=("road", "river"),
)
FELT = box_with(Piece(id="hedge", type="hedge", length=400, width=1.5), without=("hedge",))


def _tile(type, cells, count):
    corners = shapely.get_coordinates(Board(width=90, height=90, grid="hex_flat").cells.area_of(cells))[:-1]
    return Piece(id=f"{type}-{len(cells)}", type=type, outline=Polyline(corners), count=count)


TILES = box_with(
    _tile("hill", [(1, 1), (1, 2), (2, 2), (2, 1)], 5),
    _tile("hill", [(1, 1)], 5),
    _tile("woods", [(1, 1)], 20),
    _tile("crops", [(1, 1), (1, 2)], 6),
    Piece(id="river", type="river", length=300, width=4),
    Piece(id="hedge", type="hedge", length=300, width=1),
    without=("hill", "woods", "crops", "river", "hedge"),
)
HUGE = Collection(
    pieces=tuple(replace(each, id=f"{each.id}-{n}", count=50) for n in range(300) for each in SMALL.pieces)
)


class Table:
    def __init__(self, collection, board, shapes):
        self.collection, self.board, self.shapes, self.cm = collection, board, shapes, board.scale / 100
        self.scenario = collection.with_types_in(replace(new_scenario("", board), terrain=tuple(shapes)))
        self.edge = shapely.box(0, 0, board.width, board.height).exterior

    def look(self, shape):
        kind = self.scenario.types[shape.type]
        return "hill" if kind.relief else "river" if kind.water == "deep" else drawn_as(kind)

    def of(self, *looks):
        return [each for each in self.shapes if self.look(each) in looks]

    def area_of(self, *looks):
        return shapely.union_all([each.geometry for each in self.of(*looks)])

    def faults(self, kept=()):
        """Each rule that is broken, in words. Kept shapes answer only for how the others meet them."""
        new = [each for each in self.shapes if not any(each is other for other in kept)]
        found = [each.message for each in find_problems(view_as(self.scenario, None))]
        for rule in (self._owned, self._on_the_table, self._apart, self._lead_somewhere, self._bridged):
            found += rule(new)
        return found

    def _owned(self, _new):
        for id, used in self.collection.used_by(self.shapes, self.board).items():
            if used > self.collection.by_id[id].owned:
                yield f"too much {id}"

    def _on_the_table(self, new):
        table = shapely.Polygon(self.edge).buffer(0.01 * self.cm)
        for shape in new:
            piece = self.collection.by_id[shape.piece]
            # On hexes a path meets the edge at a slant, so only its middle line can end there.
            if not table.contains(spine_of(shape) if piece.bends and self.board.cells.on_mat else shape.geometry):
                yield f"{shape.piece} is off the table"
            if not piece.bends:
                area = self.collection.lay(piece, self.board, (0, 0)).geometry.area
                if abs(shape.geometry.area / area - 1) > 0.01:
                    yield f"{shape.piece} is not its own size"

    def _apart(self, new):
        areas, uids = [each.geometry for each in self.shapes], {each.uid for each in new}
        for n, m in shapely.STRtree(areas).query(areas, "intersects").T.tolist() if areas else ():
            under, over = self.shapes[n], self.shapes[m]
            looks = {self.look(under), self.look(over)}
            if (
                n >= m
                or not uids & {under.uid, over.uid}
                or looks <= {*WATERS, *WAYS, *SPANS}
                or looks <= {*WAYS, "railway"}
            ):
                continue
            if looks == {"hedge", "crops"} and self.board.cells.are_sides(over.path.array).all():
                continue  # on a hexside, it stands on the rim of a tile
            if "hill" in looks and not looks & set(WATERS):
                is_carried = areas[n].buffer(0.01 * self.cm).contains(areas[m]) or areas[m].contains(areas[n])
                if is_carried or looks & {*WAYS, *SPANS}:
                    continue
            if (areas[n] & areas[m]).area > 0.05 * self.cm**2:
                yield f"{over.type} overlaps {under.type}"

    def _lead_somewhere(self, new):
        for looks, goals in ((WATERS, WATERS), (WAYS, (*WAYS, *HOUSES)), (("railway",), ("railway",))):
            for line in (each for each in new if self.look(each) in looks and each.path):
                others = [each for each in self.of(*goals) if each is not line]
                reach = np.array([self.cm * (2.6 if self.look(each) in HOUSES else 0.1) for each in others])
                for end in shapely.get_parts(spine_of(line).boundary):
                    is_joined = others and shapely.dwithin(end, [each.geometry for each in others], reach).any()
                    if not is_joined and self.edge.distance(end) > line.width / 2:
                        yield f"{line.type} stops in the open"

    def _bridged(self, _new):
        wet = self.area_of(*WATERS) - self.area_of(*SPANS).buffer(0.05 * self.cm)
        for way in self.of(*WAYS, "railway"):
            if (spine_of(way) & wet).length > 0.1 * self.cm:
                yield f"{way.type} is in the water"
