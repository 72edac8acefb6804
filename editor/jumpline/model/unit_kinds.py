"""The kinds of unit that have a symbol, and the marks of their size."""

from functools import lru_cache

from jumpline.i18n import N_

PARATROOPS = "paratroops"
GLIDER = "glider"
NO_SYMBOL = "blank"  # an empty frame, whatever the unit's kind suggests
UNIT_KINDS = {
    PARATROOPS: N_("Paratroops"),
    GLIDER: N_("Glider troops"),
    "infantry": N_("Infantry"),
    "light_infantry": N_("Light infantry"),
    "motorised_infantry": N_("Motorised infantry"),
    "armoured_infantry": N_("Armoured infantry"),
    "mountain_infantry": N_("Mountain infantry"),
    "marines": N_("Marines"),
    "cavalry": N_("Cavalry"),
    "light_cavalry": N_("Light cavalry"),
    "heavy_cavalry": N_("Heavy cavalry"),
    "reconnaissance": N_("Reconnaissance"),
    "armour": N_("Armour"),
    "armoured_cars": N_("Armoured cars"),
    "artillery": N_("Artillery"),
    "horse_artillery": N_("Horse artillery"),
    "self_propelled_artillery": N_("Self-propelled artillery"),
    "rockets": N_("Rockets"),
    "anti_tank": N_("Anti-tank"),
    "anti_aircraft": N_("Anti-aircraft"),
    "machine_gun": N_("Machine gun"),
    "mortar": N_("Mortar"),
    "engineers": N_("Engineers"),
    "headquarters": N_("Headquarters"),
    "signals": N_("Signals"),
    "medical": N_("Medical"),
    "supply": N_("Supply"),
    "vehicle": N_("Vehicle"),
    "aircraft": N_("Aircraft"),
    "boats": N_("Boats"),
}
# Format 1 reads these in any letter case, and keeps all others as typed.
FIRST_KINDS = (PARATROOPS, "infantry", "cavalry", "artillery", "armour", "engineers", "headquarters")
# Where two kinds are named in as many words, the first of these wins: "Artillery headquarters" is a headquarters.
_MOST_TELLING = (GLIDER, "vehicle", "anti_tank", "mortar", "machine_gun", "headquarters", "engineers", "armour")
ECHELONS = {
    "squad": N_("Squad"),
    "section": N_("Section"),
    "platoon": N_("Platoon"),
    "company": N_("Company"),
    "battalion": N_("Battalion"),
    "regiment": N_("Regiment"),
    "brigade": N_("Brigade"),
    "division": N_("Division"),
}


@lru_cache(maxsize=1024)
def symbol_kind(kind: str) -> str:
    """Find the known kind that an author's word holds, as "Heavy machine gun" does. The longest name wins."""
    words = "_".join(kind.casefold().replace("-", " ").split())
    held = (known for known in (*_MOST_TELLING, *reversed(UNIT_KINDS)) if f"_{known}_" in f"_{words}_")
    return max(held, key=lambda known: known.count("_"), default=words)
