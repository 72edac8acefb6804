"""The coordinate system that a GeoJSON file may name."""

import re
from typing import Any

from jumpline.formats.maps.map_data import plain

# EPSG's codes for longitude and latitude on WGS 84, or on a datum within two metres or so of it: those of Europe,
# France, the Canaries, North America, Mexico, South America, Australia, New Zealand, Japan and China.
_LIKE_WGS_84 = (4326, 4979, 4258, 4937, 4171, 4081, 4269, 4617, 6318, 6365, 4674, 4283, 7844, 4167, 4612, 6668, 4490)


def foreign_crs(member: Any) -> str | None:
    """The name of the system in a `crs` member, unless it is longitude and latitude on WGS 84."""
    if not member:
        return None
    name = member
    if isinstance(member, dict) and isinstance(properties := member.get("properties"), dict):
        code = properties.get("code")
        name = f"EPSG:{code}" if code else properties.get("name") or properties.get("href") or member
    text = plain(name)[:200]
    if found := re.search(r"(?i)epsg\b.*?\b(\d{4,6})\b", text):
        return None if int(found[1]) in _LIKE_WGS_84 else f"EPSG:{found[1]}"
    return None if re.search(r"(?i)(CRS:?8[34]h?|WGS[ _]?(19)?84)$", text) else text[:80]
