"""The phrases of a drop: its rules, and the procedure of a drop method."""

from jumpline.i18n import N_, ngettext
from jumpline.model.phrases.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "jump.arrival": N_("By parachute"),
    "jump.capture": N_("A man who lands less than {distance} from an enemy soldier is captured."),
    "jump.no_fire": N_("There is no firing at men in the air."),
    "jump.water": N_(
        "Deep water goes on beyond the board. A place off the board counts as deep water if the nearest point of the "
        "edge is in deep water."
    ),
    "jump.wounds": lambda count: ngettext(
        "A man who takes {count} wound on landing is killed.",
        "A man who takes {count} wounds on landing is killed.",
        count,
    ),
    "jump.force_3": N_("In a force III wind, the drift is {higher} × d+ and {lower} × d-."),
    "drop.arrival": N_("From the air: {method}"),
    "drop.title": N_("Landing: {method}"),
    "drop.aim": N_("Choose the aim point."),
    "drop.aim_at_cell": N_("Choose the aim point, in the middle of a cell."),
    "drop.heading_men": N_("Choose a heading. Each man is aimed {distance} farther along it than the one before."),
    "drop.heading_stands": N_("Choose a heading. Each stand is aimed {distance} farther along it than the one before."),
    "drop.roll_once": N_("Roll once for the whole unit."),
    "drop.roll_men": N_("Roll for each man in turn."),
    "drop.roll_stands": N_("Roll for each stand in turn."),
    "drop.on_target": N_("Roll a d{die}: on {faces} it is on target."),
    "drop.on_target_or_hit": N_("Roll a d{die}, or a scatter die: on {faces}, or a hit, it is on target."),
    "drop.on_target_chance": N_("It is on target {chance} of the time."),
    "drop.distance": N_("Roll {dice} for the distance; each point is {length}."),
    "drop.distance_if_missed": N_("If it is not, roll {dice} for the distance; each point is {length}."),
    "drop.direction_die": N_("Roll a d{die} for the direction, counting clockwise from the top."),
    "drop.direction_north": N_("It scatters to the north."),
    "drop.direction_arrow": N_("An arrow gives the direction, or a d12 read on a clock."),
    "drop.wind": N_("Move it down the wind: {drifts}."),
    "drop.drift": N_("{distance} at force {force}"),
    "drop.disc": N_(
        "It lands as a disc of radius {radius}. If any of it is over the edge, it is off the board. Otherwise it "
        "is in whatever it touches."
    ),
    "drop.first_line": N_("Take the first line that fits. Near the enemy means less than {distance} from a soldier."),
    "drop.rough_ground": N_("Rough ground has difficulty 2 or more, or is impassable."),
    "drop.column.lands": N_("It lands"),
    "drop.column.outcome": N_("Outcome"),
    "drop.lands.off_board": N_("Off the board"),
    "drop.lands.off_board_in_water": N_("Off the board, in deep water"),
    "drop.lands.off_board_centre_in_water": N_("Off the board, with its centre in deep water"),
    "drop.lands.deep_water": N_("In deep water"),
    "drop.lands.enemy": N_("Near the enemy"),
    "drop.lands.rough": N_("On rough ground"),
    "drop.lands.clear": N_("Anywhere else"),
    "drop.outcome.unhurt": N_("Unhurt"),
    "drop.outcome.wounded": N_("Wounded"),
    "drop.outcome.killed": N_("Killed"),
    "drop.outcome.drowned": N_("Drowned"),
    "drop.outcome.captured": N_("Captured"),
    "drop.outcome.returning": N_("Returning"),
    "drop.outcome.lost": N_("Lost"),
}
