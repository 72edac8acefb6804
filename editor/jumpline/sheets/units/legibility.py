"""Keeping note of type that came out too small to read."""

from jumpline.i18n import _, cut_short, few
from jumpline.model.measures import number
from jumpline.sheets.units.fitting import LEGIBLE, POINT


class Legibility:
    def __init__(self) -> None:
        self._too_small: dict[str, float] = {}

    def note(self, name: str, size: float) -> None:
        """Note the smallest type in which something of that name is set."""
        if size < self._too_small.get(name, LEGIBLE):
            self._too_small[name] = size

    def warnings(self) -> list[str]:
        if not self._too_small:
            return []
        message = _(
            "Some type is too small to read, down to {size} points: {units}. "
            "Choose a larger size, fewer columns or shorter names."
        )
        names = sorted(self._too_small, key=self._too_small.__getitem__)
        smallest = min(self._too_small[names[0]], LEGIBLE - 0.1 * POINT)  # so that it is not rounded up to the limit
        return [message.format(size=number(smallest / POINT), units=few((cut_short(name, 40) for name in names), 3))]
