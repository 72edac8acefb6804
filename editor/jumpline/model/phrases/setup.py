"""The phrases of the set-up plan, its list of pieces and its table of ratings."""

from jumpline.i18n import N_, ngettext
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.pack_options import RATINGS
from jumpline.model.phrases.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "setup.order": N_("Lay the pieces in the order of their numbers."),
    "setup.inches": N_("Measurements are in inches."),
    "setup.centimetres": N_("Measurements are in centimetres."),
    "setup.hexes": N_("Hexes are {size} across the flats. C4–C6 is a run of hexes, and C4/D4 is the side between two."),
    "setup.points": N_("(10, 20) is 10 from the {across} edge and 20 from the {down} edge."),
    "setup.sizes": N_(
        "An area is placed by its middle, and its size is across × down. A line, or an area with an angle, is"
        " length × width. Angles are clockwise from the top of the plan."
    ),
    "setup.groups": N_("Neighbours in a dashed ring share a number, and are placed as one area."),
    "setup.unnumbered": lambda count: ngettext(
        "{count} smaller piece is on the plan and in the total, but has no number.",
        "{count} smaller pieces are on the plan and in the total, but have no number.",
        count,
    ),
    "setup.plan": N_("Set-up plan"),
    "setup.plan_description": N_("A plan of the table, on which each piece has its number in the list."),
    "setup.label.bring": N_("Terrain needed:"),
    "setup.bring": "{pieces}",
    "setup.bring_secret": N_("Secret, to keep off the table: {pieces}"),
    "setup.label.bring_too": N_("Also needed:"),
    "setup.joints": N_("A tick across a road, river, hedge or wall is a joint between two pieces."),
    "piece.numbers": N_("(no. {numbers})"),
    "piece.number_run": N_("{first} to {last}"),
    "piece.cloth": N_("(no piece: cloth or tape)"),
    "piece.lacking": N_("(no piece)"),
    "packing.column.piece": N_("From the boxes"),
    "packing.column.size": N_("Size"),
    "packing.column.amount": N_("Take"),
    "packing.column.numbers": N_("On the plan"),
    "packing.wide": N_("{width} wide"),
    "setup.column.number": N_("No."),
    "setup.column.piece": N_("Piece"),
    "setup.column.size": N_("Size"),
    "setup.column.where": N_("Where"),
    "piece.objective": N_("Objective"),
    "piece.zone": N_("Zone"),
    "piece.entry": N_("Entry point"),
    "piece.count": lambda count: ngettext("{name}, {count} piece", "{name}, {count} pieces", count),
    "piece.secret": N_("Keep it off the table until it is revealed."),
    "piece.level": N_("{name}, level {level}"),
    "piece.radius": N_("radius {length}"),
    "piece.round": N_("{size} round"),
    "piece.oval": N_("{size} oval"),
    "piece.hexes": "{hexes}",
    "piece.facing": N_("{place}, facing {degrees}°"),
    "piece.angle": N_("{place}, at {degrees}°"),
    "piece.from_to": N_("{start} to {end}"),
    "piece.loop": N_("{place} and back"),
    "piece.via": N_("By way of {places}."),
    "piece.roughly_via": N_("Roughly by way of {places}."),
    "piece.outline": N_("Outline: {places}."),
    "piece.rough_outline": N_("Rough outline: {places}."),
    "piece.gap": N_("Gap: {places}."),
    "piece.edge_to_edge": N_("Edge to edge"),
    "piece.corner": N_("At the {down} and {across} edges"),
    "piece.along_edge": N_("Along the {edge} edge"),
    "piece.on_edge": N_("At {distance} on the {edge} edge"),
    "piece.by_tape": N_("By tape: {place}."),
    "piece.about_hex": N_("About {hex}"),
    "piece.in_hexes": N_("In {hexes}."),
    "piece.through_hexes": N_("Through {hexes}."),
    "piece.hexsides": N_("Along the hexsides that part {left} from {right}."),
    "piece.more_hexes": N_("{hexes} and on as the plan shows"),
    "ratings.title": N_("Terrain ratings"),
    "ratings.column.terrain": N_("Terrain"),
    **{f"ratings.column.{name}": title for name, title in RATINGS.items()},
    "ratings.impassable": N_("impassable"),
    "ratings.visibility": N_(
        "Visibility is how much of the terrain a line of sight can cross. "
        "The first and last {distance} of a line do not count."
    ),
    "ratings.deep_water": N_("deep water"),
    "ratings.fordable": N_("fordable"),
    **{f"symbol.{kind}": title for kind, title in SYMBOL_KINDS.items()},
}
