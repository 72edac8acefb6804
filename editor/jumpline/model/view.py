"""What one viewer may know. Only these types are ever shown, drawn or printed; `session.views` makes them."""

from dataclasses import dataclass

from jumpline.model.content import Content
from jumpline.model.entities import Entity, Unit
from jumpline.model.knowledge import is_known

PUBLIC = ""  # in place of a side's id, which is never empty: what every side may know
# The players together at one laptop, who know what is public or is said aloud at a jump. No id begins with a space.
TABLE = " table"
PUBLISHED = " published"  # whoever reads the scenario in a book. It can be printed, but nobody can look as it.


@dataclass(frozen=True, kw_only=True)
class View(Content):
    """A scenario as one viewer may know it. `view_of` is the side that is looking, or None for the umpire."""

    style: str = "colour"  # of the map; one of `map_options.STYLES`
    mailed: bool = False  # the file itself holds no more than this, so nobody else can look at it
    # Of the published edition, so that what it leaves out does not make it say what is not so:
    place_withheld: frozenset[int] = frozenset()  # the uids of units whose zone or entry is secret
    hides_lines: bool = False

    @property
    def _has_wind_or_line(self) -> bool:
        return self.hides_lines or super()._has_wind_or_line

    def may_edit(self, thing: Entity) -> bool:
        """Whether the viewer may change a thing.

        A side may change the map and its own things, but not the enemy's forces, which it sees only in part.
        """
        return self.view_of is None or (thing.may_be_changed_by(self.view_of) and is_known(self, thing, self.view_of))

    def acts_for(self, side: str | None) -> bool:
        """Whether the viewer is that side, or the umpire."""
        return self.view_of in (None, side)

    def knows_place_of(self, unit: Unit) -> bool:
        """Whether a unit that has no zone or entry here really has none."""
        return self.acts_for(unit.side) or (self.view_of == PUBLISHED and unit.uid not in self.place_withheld)


@dataclass(frozen=True, kw_only=True)
class Played(View):
    """A view with the game's wind, lines, positions and orders in place of the design's."""
