"""What a scenario and a view of it both hold, as one immutable value."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import is_
from pathlib import Path, PureWindowsPath
from typing import Any, Self, TypeVar

from jumpline.i18n import _
from jumpline.model.arrival import ArrivalTurn
from jumpline.model.board import Board
from jumpline.model.drop_methods import SHIPPED, DropMethod
from jumpline.model.entities import (
    KINDS,
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Layer,
    Named,
    Objective,
    Picture,
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
    indices_of,
)
from jumpline.model.entities.base import E
from jumpline.model.game import Game
from jumpline.model.pack_options import PackOptions
from jumpline.model.rules import JUMPS, MARCHES, Rules, Wind
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.problems import InputError, with_suggestion

LISTS = {kind: kind.list_name for kind in KINDS}
# An attribute with one of these names holds the id of that kind of entity.
REFERENCES: dict[str, type[Named]] = {
    "side": Side,
    "zone": Zone,
    "division": Division,
    "parent": Division,
    "objective": Objective,
    "entry": Entry,
}

N = TypeVar("N", bound=Named)
C = TypeVar("C", bound="Content")


@dataclass(frozen=True, kw_only=True)
class Content:
    """Everything that a scenario holds, as the base of `Scenario` and `View`.

    Rules and edits take either a `Scenario` or a `View`, and so ask for this. Nothing that shows things may.
    """

    board: Board
    format: int = field(default=1, compare=False)  # as the file stated it; a save works it out afresh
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
    sections: tuple[Section, ...] = ()  # the author's own
    public_details: tuple[str, ...] = ()  # headings of units' details that every side may see
    pack: PackOptions = PackOptions()
    uses: tuple[str, ...] | None = None  # among `RULE_SETS`; with none, the contents decide
    wind: Wind = Wind()
    rules: Rules = Rules()
    terrain_types: tuple[TerrainType, ...] = ()  # the declared ones; see `types`
    drop_methods: tuple[DropMethod, ...] = ()  # the declared ones; see `methods`
    terrain: tuple[Shape, ...] = ()
    sides: tuple[Side, ...] = ()
    zones: tuple[Zone, ...] = ()
    objectives: tuple[Objective, ...] = ()
    divisions: tuple[Division, ...] = ()
    units: tuple[Unit, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    entries: tuple[Entry, ...] = ()
    symbols: tuple[Symbol, ...] = ()
    labels: tuple[Label, ...] = ()
    pictures: tuple[Picture, ...] = ()
    game: Game | None = None
    folder: Path = field(default=Path(), compare=False, repr=False)  # which pictures' names are relative to

    @property
    def title(self) -> str:
        return self.name or _("Untitled scenario")

    @property
    def north(self) -> float:
        """The heading of the north arrow."""
        if self.board.north is None and self.origin:
            _longitude, _latitude, rotation = self.origin
            return -rotation % 360
        return self.board.north or 0.0

    @property
    def uses_jumps(self) -> bool:
        """Whether the wind and the rules of a jump are on offer. With no units yet, every rule may be wanted."""
        if self.uses is not None:
            return JUMPS in self.uses
        has_line_in_game = self.game is not None and any(each.jump for each in self.game.units)
        return not self.units or self.wind != Wind() or has_line_in_game or any(unit.jumps for unit in self.units)

    @property
    def uses_marches(self) -> bool:
        """Whether the rules of a march are on offer. A view judges by the units that it shows, and so tells nothing."""
        if self.uses is not None:
            return MARCHES in self.uses
        return not self.units or any(unit.mp is not None for unit in self.units)

    def leaves_out(self, rule_set: str) -> bool:
        """Whether the author has said that the scenario does without these rules."""
        return self.uses is not None and rule_set not in self.uses

    def units_needing(self, rule_set: str) -> list[Unit]:
        """The units that cannot be played without these rules. Paratroops with no line and no wind are only troops."""
        if rule_set == MARCHES:
            return [unit for unit in self.units if unit.mp is not None]
        in_a_wind = self._has_wind_or_line
        return [unit for unit in self.units if unit.jumps and (unit.drop or unit.cargo or in_a_wind)]

    @property
    def _has_wind_or_line(self) -> bool:
        return self.wind != Wind() or any(unit.jump for unit in self.units)

    @property
    def has_wind(self) -> bool:
        """Whether the wind is worth showing."""
        return not self.leaves_out(JUMPS) and self._has_wind_or_line

    @property
    def has_jump(self) -> bool:
        """Whether the game is about a drop, whatever `uses` says."""
        return bool(self.units_needing(JUMPS))

    @cached_property
    def types(self) -> dict[str, TerrainType]:
        """Every terrain type, built in or declared, by id."""
        return BUILT_IN | {kind.id: kind for kind in self.terrain_types}

    @cached_property
    def methods(self) -> dict[str, DropMethod]:
        """Every drop method, shipped or declared, by id."""
        return SHIPPED | {each.id: each for each in self.drop_methods}

    @property
    def types_in_use(self) -> list[TerrainType]:
        used = {self.board.ground, *(shape.type for shape in self.terrain)}
        return [kind for kind in self.types.values() if kind.id in used]

    def recast(self, kind: type[C]) -> C:
        """The same content as another type. Nothing is hidden by this; see `session.views`."""
        return kind(**{each.name: getattr(self, each.name) for each in fields(Content)})

    def entities(self) -> Iterator[Entity]:
        """Every thing of every kind."""
        for name in LISTS.values():
            yield from getattr(self, name)

    def on(self, *layers: Layer) -> tuple[Entity, ...]:
        """The things on these layers of the map, from bottom to top."""
        return tuple(thing for kind in KINDS if kind.layer in layers for thing in getattr(self, kind.list_name))

    def entity(self, uid: int) -> Entity | None:
        """The thing with that uid, if there is one."""
        return next(iter(self.among({uid})), None)

    def among(self, uids: Iterable[int]) -> list[Entity]:
        """The things with these uids, in the scenario's order."""
        wanted = set(uids)
        if not wanted:
            return []
        lists = (getattr(self, name) for name in LISTS.values())
        return [things[place] for things in lists if things for place in indices_of(things, wanted)]

    def all_of(self, kind: type[E]) -> tuple[E, ...]:
        """The list of one kind of thing."""
        return getattr(self, LISTS[kind])

    def find(self, kind: type[N], id: str | None) -> N | None:
        """The thing of that kind and id, if there is one."""
        return next((each for each in self.all_of(kind) if each.id == id), None)

    def require(self, kind: type[N], id: str) -> N:
        """The thing of that kind and id. Raises InputError if there is none."""
        found = self.find(kind, id)
        if found is None:
            raise InputError(self.missing(kind, id))
        return found

    def missing(self, kind: type[Named], id: str) -> str:
        """The message that there is no such thing, with a suggestion if an id is near."""
        messages: dict[type[Named], str] = {
            Side: _("There is no side “{id}”."),
            Zone: _("There is no zone “{id}”."),
            Division: _("There is no division “{id}”."),
            Objective: _("There is no objective “{id}”."),
            Unit: _("There is no unit “{id}”."),
            Entry: _("There is no entry “{id}”."),
        }
        return with_suggestion(messages[kind].format(id=id), id, (each.id for each in self.all_of(kind)))

    def arrival_of(self, unit: Unit) -> ArrivalTurn:
        """A unit's turn of arrival. Dice stand for it until a game has rolled them."""
        rolled = self.game and not isinstance(unit.arrives, int) and self.game.unit(unit.id).arrives
        return rolled or unit.arrives

    def title_of(self, entity: Entity) -> str:
        return entity.title_among(self.types)

    def find_picture(self, picture: Picture) -> Path | None:
        """The picture's file: where the scenario says, or else beside the scenario."""
        name = PureWindowsPath(picture.file)
        # A network share is never opened: a stranger's scenario must not make this machine call out.
        places = [] if name.drive.startswith("\\\\") else [self.folder / name.as_posix()]
        return next((place for place in (*places, self.folder / name.name) if os.path.isfile(place)), None)  # noqa: PTH113

    @property
    def picture_files(self) -> list[Path]:
        return [path for picture in self.pictures if (path := self.find_picture(picture))]

    def with_list(self, name: str, entities: Iterable[Entity]) -> Self:
        """The content with one list replaced. An unchanged list keeps its identity, which caches go by."""
        new, old = tuple(entities), getattr(self, name)
        if len(new) == len(old) and all(map(is_, new, old)):
            return self
        changes: dict[str, Any] = {name: new}
        return replace(self, **changes)
