"""The public Python API; see docs/python.md. Distances are game metres, and headings degrees clockwise from north."""

from jumpline.api.fitting import fit
from jumpline.api.generating import generate
from jumpline.api.planning import balance, defend, odds_all, plan_all
from jumpline.api.questions import drop, odds, reach, resolve, result, search, sight
from jumpline.api.scenario import Scenario, load, save
from jumpline.api.surveying import survey
from jumpline.problems import InputError

__all__ = [
    "InputError",
    "Scenario",
    "balance",
    "defend",
    "drop",
    "fit",
    "generate",
    "load",
    "odds",
    "odds_all",
    "plan_all",
    "reach",
    "resolve",
    "result",
    "save",
    "search",
    "sight",
    "survey",
]
