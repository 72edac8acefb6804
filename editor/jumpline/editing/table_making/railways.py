"""A railway, which runs almost straight from edge to edge and crosses roads on the level."""

import numpy as np
import shapely

from jumpline.editing.table_making import lines, waters
from jumpline.editing.table_making.courses import Stop, at_the_edge
from jumpline.editing.table_making.site import WATERS, Site, xy

_CHANCE = 0.3


def lay_railway(site: Site, hub: complex | None) -> None:
    """Now and then lays one, clear of the junction. A table with water gets none, since no bridge is known to suit."""
    kits = [kit for kit in site.stock.kits("railway") if not site.all_of("railway", *WATERS)]
    if not kits or not site.chance(_CHANCE):
        return
    go_back = site.checkpoint()
    for attempt in range(waters.TRIES // 2):
        stops = waters.straight_across(site) if attempt % 3 == 2 else waters.across(site, 1)[::2]
        if site.hexes:  # along one row, since a railway cannot turn as sharply as hexes do
            (at,), way = (
                site.on_the_grid(np.array([site.inside(0.2, 0.8)]), site.rows)[0],
                site.one_of(site.rows.tolist()),
            )
            stops = [Stop(at_the_edge(site, at, each)) for each in (way, -way)]
        line = shapely.LineString(xy([each.at for each in stops]))
        if hub is not None and line.dwithin(shapely.Point(xy(hub)), 20 * site.span):
            continue
        laid = lines.try_line(site, kits[0], stops) if line.length >= min(site.width, site.height) else None
        if laid and laid.spine and not (site.hexes and laid.spine.hausdorff_distance(line) > 2 * laid.width):
            return
        go_back()
