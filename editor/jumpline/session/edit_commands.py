"""Commands that add, change, arrange and remove things, and that change the scenario's own settings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any

import shapely

from jumpline.editing import edits, forces, groups, stretching, transforms
from jumpline.editing.curving import with_smoothness
from jumpline.editing.regridding import holds_in
from jumpline.i18n import N_, _
from jumpline.model.content import Content
from jumpline.model.entities import Entity, Layer, Named, Side, Unit, Zone
from jumpline.model.geometry import Floats, Point
from jumpline.model.scenario import Scenario
from jumpline.model.transform import Transform
from jumpline.model.view import View
from jumpline.session.command import Effect, command, umpire_only
from jumpline.session.edit import Edit, effect_of_edit
from jumpline.session.views import PUBLIC_SETTINGS

if TYPE_CHECKING:
    from jumpline.editing.taking.take import Taken

_TEXTS = (
    "name",
    "text",
    "briefing",
    "commander",
    "roster",
    "level",
    "author",
    "date",
    "place",
    "credit",
    "background",
    "special_rules",
    "victory",
    "notes",
)


@command
class Add(Edit):
    label = N_("Place")
    things: Sequence[Entity]

    def edited(self, view: View) -> View:
        return edits.add(view, *self.things)


@command
class AddZone(Add):
    """Adds a zone, which becomes that of its side's units that stand in it and have none."""

    def edited(self, view: View) -> View:
        (zone,) = self.things
        assert isinstance(zone, Zone)
        inside = {
            unit.uid
            for unit in view.units
            if unit.side == zone.side and unit.positions and not unit.zone
            if zone.geometry.covers(shapely.MultiPoint(unit.positions))
        }
        return edits.substitute(edits.add(view, zone), inside, lambda unit: [replace(unit, zone=zone.id)])


@command
class Replace(Edit):
    """Puts a new version of a thing in the place of the one with its uid."""

    label = N_("Change properties")
    thing: Entity

    def edited(self, view: View) -> View:
        return edits.substitute(view, {self.thing.uid}, lambda _old: [self.thing])


@command
class SetProperty(Edit):
    label = N_("Change properties")
    uids: Collection[int]
    key: str
    value: Any

    def edited(self, view: View) -> View:
        return edits.substitute(view, self.uids, lambda thing: [self._changed(thing)])

    def _changed(self, thing: Any) -> Any:
        return with_smoothness(thing, self.value) if self.key == "smooth" else replace(thing, **{self.key: self.value})

    @property
    def typing_in(self) -> object:
        return (frozenset(self.uids), self.key) if self.key in _TEXTS else None


@command
class ChangeId(Edit):
    label = N_("Change id")
    thing: Named
    id: str

    def edited(self, view: View) -> View:
        return edits.rename(view, self.thing, self.id)

    def refusal(self, view: View) -> str | None:
        return umpire_only(view) if isinstance(self.thing, Side) or not view.may_edit(self.thing) else None


@command
class Remove(Edit):
    label = N_("Delete")
    uids: Collection[int]

    def edited(self, view: View) -> View:
        return edits.remove(view, self.uids)


@command
class Paste(Edit):
    """Adds things that were copied from this scenario or another. `take` says what the fields mean."""

    label = N_("Paste")
    part: Content
    by: Point = (0.0, 0.0)
    joins: Mapping[str, str | None] | None = None
    keeps_places: bool = True
    doubled: Collection[str] = ()

    def taken(self, view: View) -> "Taken":
        from jumpline.editing.taking.take import take  # only now, so that the window opens sooner

        return take(view, self.part, self.by, joins=self.joins, keeps_places=self.keeps_places, doubled=self.doubled)

    def edited(self, view: View) -> View:
        return self.taken(view).view

    def applied(self, full: Scenario, view: View) -> Effect:
        taken = self.taken(view)
        is_plain_to_see = not taken.notes and self.part.on(Layer.GROUND, Layer.REGION, Layer.PIECE)
        added = [_("Added {things}.").format(things=taken.added)] if taken.added and not is_plain_to_see else []
        return effect_of_edit(full, view, taken.view, " ".join([*added, *taken.notes]))


@command
class Move(Edit):
    """Moves whole things, and some `points` of others, by their uids."""

    label = N_("Move")
    uids: Collection[int]
    by: Point
    points: Mapping[int, Floats] = field(default_factory=dict)

    def edited(self, view: View) -> View:
        if self.points:
            return stretching.stretch(view, self.uids, self.points, self.by)
        return edits.move(view, self.uids, self.by)


@command
class PlaceFigure(Edit):
    """Changes where one figure of a unit, counted from 0, stands in the design."""

    label = N_("Move")
    unit: Unit
    figure: int
    to: Point

    def edited(self, view: View) -> View:
        return forces.move_figure(view, self.unit.uid, self.figure, self.to)


@command
class RemoveFigure(Edit):
    label = N_("Remove figure")
    unit: Unit
    figure: int

    def edited(self, view: View) -> View:
        return forces.remove_figure(view, self.unit.uid, self.figure)


@command
class Reshape(Edit):
    label = N_("Resize")
    uids: Collection[int]
    by: Transform
    on_grid: bool = False  # what is on the grid stays on it

    def edited(self, view: View) -> View:
        if self.by == Transform(self.by.about):
            return view
        return (transforms.transform_on_grid if self.on_grid else transforms.transform)(view, self.uids, self.by)


@command
class TurnOrFlip(Edit):
    """Turns or flips things about their middle."""

    label = N_("Turn")
    uids: Collection[int]
    scale: Point = (1.0, 1.0)
    turn: float = 0.0

    def edited(self, view: View) -> View:
        return transforms.transform_about_centre(view, self.uids, self.scale, self.turn)

    def applied(self, full: Scenario, view: View) -> Effect:
        grid = view.board.cells
        is_redrawn = (grid.headings[0] + self.turn) % 360 not in grid.headings and holds_in(view, view.among(self.uids))
        edited = self.previewed(view)
        notes = transforms.losses_about_centre(view, edited, self.uids, self.scale, self.turn)
        if is_redrawn:
            notes.append(_("Hexes do not match after that turn, so what was on them is laid on the nearest."))
        return effect_of_edit(full, view, edited, " ".join(notes))


@command
class Align(Edit):
    label = N_("Move")
    uids: Collection[int]
    axis: int
    share: float

    def edited(self, view: View) -> View:
        return transforms.align(view, self.uids, self.axis, self.share)


@command
class Regroup(Edit):
    label = N_("Group")
    uids: Collection[int]
    together: bool

    def edited(self, view: View) -> View:
        return groups.regroup_things(view, self.uids, together=self.together)


@command
class Restack(Edit):
    label = N_("Raise")
    uids: Collection[int]
    up: bool
    fully: bool = False

    def edited(self, view: View) -> View:
        return edits.restack(view, self.uids, up=self.up, fully=self.fully)


@command
class SetSetting(Edit):
    """Changes one of the scenario's own settings. `key` may go one level down, as "board.cell" does."""

    label = N_("Change scenario")
    key: str
    value: Any

    def edited(self, view: View) -> View:
        part, _dot, inner = self.key.partition(".")
        value = replace(getattr(view, part), **{inner: self.value}) if inner else self.value
        return replace(view, **{part: value})

    @property
    def typing_in(self) -> object:
        return self.key if self.key in _TEXTS else None

    def refusal(self, view: View) -> str | None:
        part = self.key.partition(".")[0]
        if part not in (*PUBLIC_SETTINGS, "notes"):
            raise KeyError(part)
        return umpire_only(view) if part in ("notes", "public_details") else None
