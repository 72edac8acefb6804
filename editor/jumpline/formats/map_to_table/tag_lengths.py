"""The widths and heights in tags, each in the unit that it names. OpenStreetMap's bare numbers are metres."""

import re

from jumpline.formats.maps.map_data import Tags

_FOOT = 0.3048
_METRES_IN = {
    **dict.fromkeys(("", "m", "meter", "meters", "metre", "metres", "metro", "metros", "msnm"), 1.0),
    **dict.fromkeys(("ft", "feet", "foot", "'", "′", "’", "pies"), _FOOT),
    **dict.fromkeys(("in", "inches", '"', "″"), _FOOT / 12),
    **dict.fromkeys(("yd", "yds", "yards"), _FOOT * 3),
    **{"cm": 0.01, "km": 1000.0, "mi": _FOOT * 5280},
}
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,15})?)"
_FEET_AND_INCHES = re.compile(rf"{_NUMBER} ?(?:['′’]|ft) ?{_NUMBER} ?(?:[\"″”]|''|in)?")
_THOUSANDS_OR_DECIMAL = re.compile(r"-?[1-9](\d?,|\.)\d{3}")


def _figure_and_unit(text: str) -> tuple[float, float] | None:
    """A length's number, and the metres in its unit. None unless it is plainly one length."""
    text = text.lower().replace("−", "-")
    if found := _FEET_AND_INCHES.fullmatch(text):
        feet, inches = (float(each.replace(",", ".")) for each in found.groups())
        return feet + inches / 12, _FOOT
    found = re.fullmatch(rf"(-?{_NUMBER}) ?(?P<unit>\D*?)\.?", text)
    if not found or found["unit"] not in _METRES_IN or _THOUSANDS_OR_DECIMAL.fullmatch(found[1]):
        return None
    return float(found[1].replace(",", ".")), _METRES_IN[found["unit"]]


def tagged_width(tags: Tags, usual: float) -> float | None:
    """The `width` tag in metres. None if there is none, or it is unreadable, or so unusual that it is likely a slip."""
    found = _figure_and_unit(tags["width"]) if "width" in tags else None
    if found is None:
        return None
    figure, unit = found
    widest = usual * (30 if "waterway" in tags else 6)
    return round(figure * unit, 2) if max(usual / 8, 0.2) <= figure * unit <= widest else None


def tagged_height(tags: Tags) -> str | None:
    """A peak's height as it is lettered: in feet if it is given so, or else in metres. None if it is unreadable."""
    found = _figure_and_unit(tags.get("ele") or f"{tags.get('ele:ft', '')} ft")
    if found is None:
        return None
    figure, unit = found
    return f"{int(figure)} ft" if unit == _FOOT else f"{int(figure * unit)} m"
