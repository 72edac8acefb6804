"""The things that a scenario is made of. All are frozen, so versions of a scenario share the unchanged ones."""

from jumpline.model.entities.areas import Area, Shape, Zone, build_geometries
from jumpline.model.entities.base import (
    Entity,
    Groupable,
    Handles,
    Layer,
    Lettered,
    Named,
    Owned,
    changed_things,
    indices_of,
    new_uid,
)
from jumpline.model.entities.forces import Division, JumpLine, Side, Unit
from jumpline.model.entities.markers import Label, Objective, Picture
from jumpline.model.entities.sections import Section
from jumpline.model.entities.signs import Arrow, Entry, Symbol
from jumpline.model.unit_kinds import PARATROOPS, UNIT_KINDS

# Every kind of thing, from the bottom of the map to the top.
KINDS: tuple[type[Entity], ...] = (
    Side,
    Division,
    Section,
    Picture,
    Shape,
    Zone,
    Symbol,
    Arrow,
    Entry,
    Label,
    Objective,
    Unit,
)

__all__ = [
    "KINDS",
    "PARATROOPS",
    "UNIT_KINDS",
    "Area",
    "Arrow",
    "Division",
    "Entity",
    "Entry",
    "Groupable",
    "Handles",
    "JumpLine",
    "Label",
    "Layer",
    "Lettered",
    "Named",
    "Objective",
    "Owned",
    "Picture",
    "Section",
    "Shape",
    "Side",
    "Symbol",
    "Unit",
    "Zone",
    "build_geometries",
    "changed_things",
    "indices_of",
    "new_uid",
]
