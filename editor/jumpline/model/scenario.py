"""A whole scenario as one immutable value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import Division, Entity, Label, Named, Objective, Shape, Side, Unit, Zone
from jumpline.model.game import Game
from jumpline.model.rules import Rules, Wind
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.problems import InputError, with_suggestion

FORMAT = 1

# Each kind of entity and the list that holds it, from the bottom of the map to the top.
LISTS: dict[type[Entity], str] = {
    Side: "sides",
    Division: "divisions",
    Shape: "terrain",
    Zone: "zones",
    Label: "labels",
    Objective: "objectives",
    Unit: "units",
}
# An attribute with one of these names holds the id of that kind of entity.
REFERENCES: dict[str, type[Named]] = {"side": Side, "zone": Zone, "division": Division, "objective": Objective}

N = TypeVar("N", bound=Named)


@dataclass(frozen=True, kw_only=True)
class Scenario:
    board: Board
    format: int = FORMAT
    view_of: str | None = None
    name: str = ""
    author: str = ""
    date: str = ""
    place: str = ""
    credit: str = ""  # for the data that the map was made from
    origin: tuple[float, float, float] | None = None
    background: str = ""
    turns: int | None = None
    special_rules: str = ""
    victory: str = ""
    notes: str = ""
    wind: Wind = Wind()
    rules: Rules = Rules()
    terrain_types: tuple[TerrainType, ...] = ()  # the declared ones; see `types`
    terrain: tuple[Shape, ...] = ()
    sides: tuple[Side, ...] = ()
    zones: tuple[Zone, ...] = ()
    objectives: tuple[Objective, ...] = ()
    divisions: tuple[Division, ...] = ()
    units: tuple[Unit, ...] = ()
    labels: tuple[Label, ...] = ()
    game: Game | None = None

    @property
    def title(self) -> str:
        return self.name or _("Untitled scenario")

    @property
    def has_wind(self) -> bool:
        """Whether the wind is worth showing."""
        return self.wind != Wind() or any(unit.jumps for unit in self.units)

    @cached_property
    def types(self) -> dict[str, TerrainType]:
        return BUILT_IN | {kind.id: kind for kind in self.terrain_types}

    @property
    def types_in_use(self) -> list[TerrainType]:
        used = {self.board.ground, *(shape.type for shape in self.terrain)}
        return [kind for kind in self.types.values() if kind.id in used]

    def entities(self) -> Iterator[Entity]:
        for name in LISTS.values():
            yield from getattr(self, name)

    def entity(self, uid: int) -> Entity | None:
        # Terrain is searched last: it is by far the longest list.
        names = (*(name for name in LISTS.values() if name != "terrain"), "terrain")
        return next((each for name in names for each in getattr(self, name) if each.uid == uid), None)

    def among(self, uids: Iterable[int]) -> list[Entity]:
        wanted = set(uids)
        return [each for each in self.entities() if each.uid in wanted] if wanted else []

    def all_of(self, kind: type[N]) -> tuple[N, ...]:
        return getattr(self, LISTS[kind])

    def find(self, kind: type[N], id: str | None) -> N | None:
        return next((each for each in self.all_of(kind) if each.id == id), None)

    def require(self, kind: type[N], id: str) -> N:
        found = self.find(kind, id)
        if found is None:
            raise InputError(self.missing(kind, id))
        return found

    def missing(self, kind: type[Named], id: str) -> str:
        messages: dict[type[Named], str] = {
            Side: _("There is no side “{id}”."),
            Zone: _("There is no zone “{id}”."),
            Division: _("There is no division “{id}”."),
            Objective: _("There is no objective “{id}”."),
            Unit: _("There is no unit “{id}”."),
        }
        return with_suggestion(messages[kind].format(id=id), id, (each.id for each in self.all_of(kind)))

    def title_of(self, entity: Entity) -> str:
        if isinstance(entity, Shape):
            return entity.name or self.types[entity.type].title
        if isinstance(entity, Label):
            return entity.text
        return entity.title if isinstance(entity, Named) else entity.name

    def with_list(self, name: str, entities: Iterable[Entity]) -> Scenario:
        """With one list replaced. An unchanged list keeps its identity, which is what caches go by."""
        new, old = tuple(entities), getattr(self, name)
        if len(new) == len(old) and all(a is b for a, b in zip(new, old, strict=True)):
            return self
        changes: dict[str, Any] = {name: new}
        return replace(self, **changes)
