"""What a scenario's pack holds. The choice is saved with the scenario."""

from dataclasses import dataclass

from jumpline.i18n import N_

SECTIONS = {
    "situation": N_("Situation"),
    "map": N_("Map"),
    "forces": N_("Forces"),
    "deployment": N_("Deployment"),
    "reinforcements": N_("Reinforcements"),
    "rules": N_("Special rules"),
    "victory": N_("Victory"),
    "notes": N_("Umpire’s notes"),
    "setup": N_("Setting up the table"),
    "jumps": N_("Jump orders"),
}
NOT_ON_A_HANDOUT = ("setup", "jumps")
RATINGS = {
    "difficulty": N_("Difficulty"),
    "cover": N_("Cover"),
    "visibility": N_("Visibility"),
    "resistance": N_("Resistance"),
}


@dataclass(frozen=True, kw_only=True)
class PackOptions:
    sections: tuple[str, ...] = ()  # in order; with none, all that apply
    style: str = "colour"
    hide_ratings: tuple[str, ...] = ()  # from the key and from the table of ratings
    in_key: tuple[str, ...] = ()  # what the author adds to the usual key; see `key_choices`
    not_in_key: tuple[str, ...] = ()
    name_reader: bool = True  # whether it says whose pack it is
