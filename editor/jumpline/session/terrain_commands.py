"""Commands that paint and reshape terrain, and that change its types."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from jumpline.editing import booleans, brush, edits, junctions, outlines, streets
from jumpline.editing.outlines import Vertex
from jumpline.i18n import N_
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, Polyline
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.session.command import command, umpire_only
from jumpline.session.edit import Edit


@command
class DrawTerrain(Edit):
    label = N_("Draw terrain")
    shape: Shape

    def edited(self, view: View) -> View:
        return junctions.with_stream_joined(streets.add_terrain(view, self.shape), self.shape)


@command
class Paint(Edit):
    label = N_("Paint terrain")
    type: str
    stroke: Geometry
    spared: Collection[int] = ()

    def edited(self, view: View) -> View:
        return brush.paint(view, self.type, self.stroke, self.spared)


@command
class Erase(Edit):
    label = N_("Erase terrain")
    stroke: Geometry
    only: str | None = None
    spared: Collection[int] = ()

    def edited(self, view: View) -> View:
        return brush.erase(view, self.stroke, self.only, self.spared)


@command
class Merge(Edit):
    label = N_("Merge")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return booleans.unite(view, self.uids)


@command
class Subtract(Edit):
    label = N_("Subtract")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return booleans.subtract(view, self.uids)


@command
class KeepOverlap(Edit):
    label = N_("Keep the overlap")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return booleans.intersect(view, self.uids)


@command
class Smooth(Edit):
    label = N_("Smooth")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return booleans.smooth(view, self.uids)


@command
class Simplify(Edit):
    label = N_("Simplify")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return booleans.simplify(view, self.uids)


@command
class SplitAlong(Edit):
    label = N_("Split")
    uids: Collection[int]
    line: Polyline

    def edited(self, view: View) -> View:
        return booleans.split(view, self.uids, self.line)


@command
class CutHole(Edit):
    label = N_("Cut a hole")
    uids: Collection[int]
    area: Geometry

    def edited(self, view: View) -> View:
        return booleans.cut_out(view, self.uids, self.area)


@command
class RemoveVertex(Edit):
    label = N_("Remove point")
    uid: int
    vertex: Vertex

    def edited(self, view: View) -> View:
        return edits.substitute(view, {self.uid}, lambda thing: [outlines.without_vertex(thing, self.vertex)])


@command
class SetTerrainType(Edit):
    label = N_("Change terrain type")
    kind: TerrainType

    def edited(self, view: View) -> View:
        return edits.with_type(view, self.kind)

    def refusal(self, view: View) -> str | None:
        # A side would not see a new type, since nothing uses it.
        return None if self.kind.id in view.types else umpire_only(view)


@command
class NameTerrainType(Edit):
    label = N_("Change terrain type")
    kind: TerrainType
    name: str

    def edited(self, view: View) -> View:
        return edits.with_type_named(view, self.kind, self.name)


@command
class RemoveTerrainType(Edit):
    """Removes a declared type. A built-in one goes back to its own ratings."""

    label = N_("Delete this type")
    id: str

    def edited(self, view: View) -> View:
        return edits.without_type(view, self.id)

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)


@command
class AddHills(Edit):
    """Adds hills over the woods and fields at the bottom of the map, and under its water, roads and houses."""

    label = N_("Add heights")
    hills: Sequence[Shape]
    notes: str  # the scenario's, now saying what a level stands for
    replaces_hills: bool = False  # those that the map has go

    def edited(self, view: View) -> View:
        from jumpline.formats.map_to_table.feature_terrain import (
            stacking_order,  # not sooner, so that the window opens quickly
        )

        kept = [each for each in view.terrain if not (self.replaces_hills and each.type == "hill")]
        place = next((n for n, each in enumerate(kept) if stacking_order(each.type)), len(kept))
        terrain = (*kept[:place], *self.hills, *kept[place:])
        return replace(view.with_list("terrain", terrain), notes=self.notes)


@command
class FillIn(Edit):
    """Lays a table that was made round what is kept of the map's terrain."""

    label = N_("Fill in the table")
    made: Content

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)  # a side would lay houses on what it cannot see

    def edited(self, view: View) -> View:
        from jumpline.editing.table_making.filling import filled_in  # not sooner, so that the window opens quickly

        return filled_in(view, self.made)
