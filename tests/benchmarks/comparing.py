"""Fitting a map to a collection and comparing the two: `python tests/benchmarks/comparing.py`."""

import time
from dataclasses import replace

from common import drop_zone, seconds
from survey import battlefield

from jumpline.formats.collection import starter_collection
from jumpline.model.entities import Unit
from jumpline.model.scenario import Scenario
from jumpline.planning.map_changes import compare_maps
from jumpline.planning.sight_survey import survey_sight
from jumpline.questions.fitting import fit_a_copy
from jumpline.session.session import Session


def game(shapes):
    """Two zones, three objectives, a squad that jumps and ten units that march."""
    jump = drop_zone(shapes=0)
    marchers = (Unit(id=f"u{n}", side="red", at=(175, 10 + 11 * n), mp=4, objective="o2") for n in range(10))
    field = battlefield(shapes, 180, 120).recast(Scenario)
    return Session(replace(field, wind=jump.wind, units=(*jump.units, *marchers)))


def measure(shapes):
    made, design, clock = [], game(shapes), time.process_time
    baseline = seconds(lambda: survey_sight(game(shapes).view), clock=clock)
    fitting = seconds(lambda: made.append(fit_a_copy(design, starter_collection())), clock=clock)
    comparing = seconds(lambda: compare_maps(made[0].original, made[0].session.view), clock=clock)
    print(f"{shapes} shapes: fit {fitting:.1f} s, comparison {comparing:.1f} s, or {comparing / baseline:.1f} surveys")


if __name__ == "__main__":
    measure(100)
