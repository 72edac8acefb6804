"""The kinds of country that a table can be, and how crowded."""

from dataclasses import dataclass

from jumpline.editing.table_making.stock import Role
from jumpline.i18n import N_, _


@dataclass(frozen=True)
class Country:
    """What a kind of country has, on an ordinary table of 180 × 120 cm."""

    id: str
    label: str
    needs: Role  # what it is named for
    river: float = 0  # the chance of one
    stream: float = 0
    side_roads: tuple[int, int] = (1, 2)  # the fewest and the most
    sway: float = 1  # how much its roads wind
    houses: int = 4  # at the junction
    farms: float = 1
    hills: float = 0.06  # the share of the table that they cover, and so for the next three
    woods: float = 0.06
    fields: float = 0.1
    rough: float = 0.01
    hedged: float = 0.7  # the share of the fields' sides
    marshes: float = 0.3
    boundary: str = "hedge"  # the look that it likes best round a field
    liking: float = 4  # by how many times

    @property
    def title(self) -> str:
        return _(self.label)


@dataclass(frozen=True)
class Crowding:
    """How much terrain is laid."""

    id: str
    label: str
    share: float  # of the ordinary amount

    @property
    def title(self) -> str:
        return _(self.label)


COUNTRIES = {
    each.id: each
    for each in (
        Country(
            "farmland", N_("Farmland"), "field", stream=0.3, houses=3, farms=1.5, hills=0.04, woods=0.05, fields=0.2
        ),
        Country("village", N_("A village"), "house", stream=0.2, side_roads=(2, 3), houses=13, farms=0.5, fields=0.09),
        Country(
            "river", N_("A river valley"), "river", river=1, stream=0.35, houses=5, farms=0.6, fields=0.08, marshes=1.3
        ),
        Country(
            "hills",
            N_("Hill country"),
            "hill",
            stream=0.25,
            side_roads=(0, 1),
            sway=2.2,
            houses=3,
            farms=0.4,
            hills=0.28,
            fields=0.03,
            rough=0.025,
            boundary="wall",
        ),
        Country(
            "woodland",
            N_("Woodland"),
            "wood",
            stream=0.4,
            side_roads=(1, 2),
            sway=1.4,
            houses=2,
            farms=0.4,
            woods=0.24,
            fields=0.02,
            rough=0.025,
            marshes=0.7,
        ),
        Country(
            "bocage",
            N_("Bocage"),
            "boundary",
            stream=0.15,
            side_roads=(2, 3),
            houses=4,
            hills=0.02,
            woods=0.03,
            fields=0.3,
            hedged=1,
            liking=40,
        ),
    )
}
CROWDINGS = {
    each.id: each
    for each in (
        Crowding("sparse", N_("Sparse"), 0.6),
        Crowding("normal", N_("Ordinary"), 1.0),
        Crowding("crowded", N_("Crowded"), 1.6),
    )
}
