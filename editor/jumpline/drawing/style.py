"""How a map looks. Each style is a file in resources/styles, and a view names the one that it is drawn in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Literal, TypeAlias

import yaml

from jumpline.assets import shipped
from jumpline.drawing.colours import Colour, mix_colours, with_opacity
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

# A "way" joins ways and a "water" waters; a "crossing" carries one over the other. A "town" sets its houses along
# ways, and clear of waters, "line"s and "house"s. A way, a water, a line or a path of "ground" has round bends.
Role: TypeAlias = Literal["ground", "way", "water", "crossing", "line", "town", "house", "angular"]


@dataclass(frozen=True, kw_only=True)
class Look:
    """How a type of terrain is drawn. Widths are in grains."""

    fill: Colour
    edge: Colour
    texture: str | None = None  # a function of `textures`, `built_textures`, `villages` or `line_textures`
    edge_width: float = 0.6
    edge_dashes: tuple[float, ...] = ()
    path_width: float | None = None  # set for terrain that is usually drawn as a path
    shadow: float = 0.0
    opacity: float = 1.0
    role: Role = "ground"
    rank: int = 0  # where two ways or two waters meet, the lower gives way
    banked: bool = False  # a way between slopes, whose ends are left as they are
    taper: float = 0.0  # the widths over which it narrows to its source


@dataclass(frozen=True, eq=False)
class MapStyle:
    """The inks, colour scales and looks of one style. Indexing it gives an ink."""

    inks: Mapping[str, Colour]
    scales: Mapping[str, tuple[Colour, ...]]
    looks: Mapping[str, Look]
    two_tone: bool

    def __getitem__(self, ink: str) -> Colour:
        return self.inks[ink]

    def tinted(self, colour: Colour, ink: str, share: float) -> Colour:
        """A colour with a share of an ink mixed in. In two tones it is that ink."""
        return self.inks[ink] if self.two_tone else mix_colours(colour, self.inks[ink], share)

    def washed(self, colour: Colour, opacity: float) -> Colour:
        """A colour made partly clear. In two tones, it is either all there or not there at all."""
        return with_opacity(colour, round(opacity) if self.two_tone else opacity)


@cache
def map_style(name: str) -> MapStyle:
    """Load a style by name. Its file may start from another, which it names under `like`."""
    text = shipped("resources", "styles", f"{name}.yaml").read_text("utf-8")
    stated: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    base = map_style(stated["like"]) if "like" in stated else MapStyle({}, {}, {}, False)
    looks = {id: vars(look) | stated.get("every_terrain", {}) for id, look in base.looks.items()}
    for id, look in stated["terrain"].items():
        looks[id] = looks.get(id, {}) | look | {"edge_dashes": tuple(look.get("edge_dashes", ()))}
    return MapStyle(
        {ink: stated.get("every_ink", colour) for ink, colour in base.inks.items()} | stated["inks"],
        {**base.scales, **{scale: tuple(colours) for scale, colours in stated["scales"].items()}},
        {id: Look(**look) for id, look in looks.items()},
        stated.get("two_tone", False),
    )


COLOUR = map_style("colour")  # the window's tools and panels are always in this one


def style_of(view: View) -> MapStyle:
    return map_style(view.style)


def look_name(kind: TerrainType) -> str:
    """The name of the look that a type is drawn in. A designer's own type borrows that of a built-in one."""
    if kind.look or kind.id in COLOUR.looks:
        return kind.look or kind.id
    if kind.relief:
        return "hill"
    if kind.water:
        return "river" if kind.water == "deep" else "stream"
    if kind.difficulty == 0:
        return "rocks"
    return "scrub" if kind.difficulty >= 2 else "sand"


@lru_cache(256)
def look_of(kind: TerrainType, style: MapStyle = COLOUR) -> Look:
    """How a type is drawn in a style, in the designer's own colour if the style has colours."""
    look = style.looks[look_name(kind)]
    if kind.colour and not style.two_tone:
        return replace(look, fill=kind.colour, edge=mix_colours(kind.colour, "#000000", 0.35))
    return look


def pattern_number(view: View, kind: TerrainType) -> int:
    """Which pattern tells a type from the one whose look it borrows, where there is no colour to do so; or 0."""
    if not style_of(view).two_tone or look_name(kind) == kind.id:
        return 0
    own = [each.id for each in view.types.values() if look_name(each) != each.id]
    return [*own, kind.id].index(kind.id) + 1


def colour_unlike(kind: TerrainType, others: Iterable[TerrainType]) -> Colour:
    """A colour for a new type: near that of the type that it is made from, but unlike any other's with that look."""
    own = look_of(kind).fill
    taken = {look_of(each).fill for each in others if look_name(each) == look_name(kind)}
    tints = [mix_colours(own, each, 0.3) for each in COLOUR.scales["new_types"]]
    return next((each for each in tints if each not in taken), tints[0])
