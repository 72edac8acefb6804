"""The phrases that are lettered on a map and in its key."""

from jumpline.i18n import N_
from jumpline.model.entities.signs import ARROW_KINDS
from jumpline.model.phrases.phrase import Phrase
from jumpline.model.unit_kinds import ECHELONS

PHRASES: dict[str, Phrase] = {
    "map.scale": N_("Scale 1:{scale}"),
    "map.north": N_("N"),
    "map.wind.title": N_("Wind"),
    "map.wind.text": "{wind}",
    "map.known_to": N_("As known to {side}"),
    "map.arrives": N_("{name} (turn {turn})"),
    "map.entry_turn": N_("{name}, turn {turn}"),
    "map.secret": N_("{name} (secret)"),
    "map.sight.title": N_("Seen by {name}"),
    "map.sight.point": N_("Seen from the marked point"),
    "sight.how_to_read": N_(
        "A man on the shaded ground cannot be seen from any part of the place, unit or zone that is marked with an eye."
    ),
    "key.sight.dead": N_("Dead ground"),
    "key.sight.share": N_("{share} of the table"),
    "key.sight.eye": N_("Seen from here"),
    "key.man": N_("One man"),
    "key.stand": N_("One stand"),
    "key.jump": "{line}",
    "key.zone": N_("Deployment zone"),
    "key.entry": N_("Entry point"),
    "key.objective": N_("Objective"),
    "key.secret": N_("Secret"),
    "key.level": N_("and its level"),
    "key.difficulty": N_("Difficulty"),
    "key.cover": N_("cover {value}"),
    "key.visibility": N_("visibility {value}"),
    "key.resistance": N_("resistance {value}"),
    **{f"key.arrow.{kind}": title for kind, title in ARROW_KINDS.items()},
    **{f"key.echelon.{echelon}": title for echelon, title in ECHELONS.items()},
}
