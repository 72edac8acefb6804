"""The kinds of country that a table can be, and how crowded."""

from dataclasses import dataclass

from jumpline.i18n import N_, _


@dataclass(frozen=True)
class Country:
    """What a kind of country has, on an ordinary table of 180 × 120 cm."""

    id: str
    label: str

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
        Country("farmland", N_("Farmland")),
        Country("village", N_("A village")),
        Country("river", N_("A river valley")),
        Country("hills", N_("Hill country")),
        Country("woodland", N_("Woodland")),
        Country("bocage", N_("Bocage")),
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
