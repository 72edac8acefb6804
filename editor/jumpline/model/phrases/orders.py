"""The phrases of the players' jump orders, and of the odds that these give."""

from jumpline.i18n import N_, ngettext
from jumpline.model.phrases.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "orders.jump_title": N_("Jump order: {unit}"),
    "orders.landing_title": N_("Landing order: {unit}"),
    "orders.label.start": N_("Start"),
    "orders.label.aim": N_("Aim point"),
    "orders.place": "{place}",
    "orders.label.heading": N_("Fly"),
    "orders.heading": "{heading}",
    "orders.label.method": N_("Lands by"),
    "orders.method": "{method}",
    "orders.label.zone": N_("Landing zone"),
    "orders.zone": "{zone}",
    "orders.label.wind": N_("Wind"),
    "orders.wind": "{wind}",
    "orders.label.turn": N_("Turn"),
    "orders.turn": "{turn}",
    "orders.fit.men": lambda count: ngettext(
        "He lands fit {chance} of the time.", "On average {fit} of {men} men land fit.", count
    ),
    "orders.fit.stands": lambda count: ngettext(
        "It lands fit {chance} of the time.", "On average {fit} of {men} stands land fit.", count
    ),
    "orders.fit_at_least.men": N_("On average {fit} of {men} men land fit, and nine times in ten at least {sure} do."),
    "orders.fit_at_least.stands": N_(
        "On average {fit} of {men} stands land fit, and nine times in ten at least {sure} do."
    ),
    "orders.fit_as_one.men": N_("All {men} men land fit {chance} of the time; otherwise none does."),
    "orders.fit_as_one.stands": N_("All {men} stands land fit {chance} of the time; otherwise none does."),
    "orders.danger.killed": N_("The main danger is a hard landing."),
    "orders.danger.drowned": N_("The main danger is drowning."),
    "orders.danger.captured": N_("The main danger is capture."),
    "orders.danger.returning": N_("The main danger is landing off the board."),
    "orders.loads": lambda count: ngettext(
        "The load is recovered {chance} of the time.", "On average {recovered} of {loads} loads are recovered.", count
    ),
    "orders.expected.men": N_("Men expected: {outcomes}."),
    "orders.expected.stands": N_("Stands expected: {outcomes}."),
    "orders.outcome.unhurt": N_("{average} unhurt"),
    "orders.outcome.wounded": N_("{average} wounded"),
    "orders.outcome.killed": N_("{average} killed"),
    "orders.outcome.drowned": N_("{average} drowned"),
    "orders.outcome.captured": N_("{average} captured"),
    "orders.outcome.returning": N_("{average} returning"),
    "orders.outcome.lost": N_("{average} lost"),
    "orders.exact": N_("These odds are exact."),
    "orders.estimated": N_("Capture is an estimate, from the enemy’s zones and head counts."),
    "orders.simulated": N_("Captors leaving their posts is simulated, to ±0.2%."),
    "orders.averaged": N_("The wind is not rolled, so its 12 directions are averaged."),
    "orders.enemy_turn_unknown": N_("It is not known when these arrive, so they are counted as there: {names}."),
    "orders.enemy_by_dice": N_("The dice could bring these in time, so they are counted as there: {names}."),
    "orders.jump_by_dice": N_("These are taken to jump on the first turn that their dice allow: {names}."),
    "orders.enemy_unknown": N_(
        "The forces of these sides are not known, so only what has been seen is counted: {names}."
    ),
    "orders.stand_as_man": N_("Each stand rolls, and is counted, as one man would be."),
    "orders.stand_strength": N_("{unit}: {strength} on {stands}."),
    "orders.dice": N_(
        "Roll three d10 for each row: the location die, and two damage dice, the higher d+ and the lower d-."
    ),
    "orders.column.man": N_("Man"),
    "orders.column.stand": N_("Stand"),
    "orders.column.location_die": N_("Location die"),
    "orders.column.higher": "d+",
    "orders.column.lower": "d-",
    "orders.column.along": N_("Along the line"),
    "orders.column.drift": N_("Drift"),
    "orders.column.wounds": N_("Wounds"),
    "orders.column.on_target": N_("On target"),
    "orders.column.distance": N_("{dice}; each point is {length}"),
    "orders.column.direction": N_("Direction"),
    "orders.column.landing_die": N_("Landing die, d{die}"),
    "orders.column.outcome": N_("Outcome"),
    "orders.whole_unit": N_("Whole unit"),
    "orders.load": N_("Load {n}"),
}
