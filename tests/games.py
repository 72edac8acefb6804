"""A small game with a jump, marches and every kind of secret, and quick ways of playing it."""

from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.session.dice_commands import Roll
from jumpline.session.jump_commands import LockLines, Reveal, SettleWind, SetWind, StartJump
from jumpline.session.march_commands import MarchAlong
from jumpline.session.results import results_of
from jumpline.session.session import Session
from jumpline.session.views import view_as

RAID = """\
name: Raid  # a comment
notes: SECRET notes
board: {width: 120, height: 80}
wind: {towards: random, force: 0}
terrain_types: {pit: {name: Flooded pit, difficulty: 0, water: deep}}
terrain:
  - {type: woods, outline: "70,30 90,30 90,50 70,50"}
  - {type: pit, side: red, secret: true, outline: "44,38 46,38 46,42 44,42"}
sides: [{id: blue, name: Airborne}, {id: red, name: Garrison, briefing: SECRET briefing}]
zones: [{id: yard, side: red, outline: "10,20 70,20 70,70 10,70"}]
objectives: [{id: gate, name: Gate, at: [105, 65]}, {id: cache, name: SECRET, at: [5, 5], side: red, secret: true}]
divisions: [{id: guards, side: red, objective: gate}]
units:
  - {id: able, name: Able, side: blue, kind: paratroops, size: 4, jump: {start: [30, 40], heading: 90}}
  - {id: baker, name: Baker, side: blue, kind: paratroops, size: 2, jump: {start: [20, 60], heading: 90, turn: 2}}
  - {id: horse, name: Horse, side: blue, kind: cavalry, at: [5, 75], mp: 6}
  - {id: picket, name: Picket, side: red, zone: yard, figures: [[31, 42], [60, 50]], mp: 4, division: guards}
  - {id: patrol, name: Patrol, side: red, zone: yard, figures: [[21, 61], [33, 41]], arrives: 3, objective: gate}
  - {id: sniper, name: SECRET sniper, side: red, at: [38, 38], secret: true}
"""
# With these, Able's men are taken by the picket, taken by the sniper, drowned in the pit, and unhurt.
ABLES_DICE = [(1, 1, 1), (6, 6, 6), (8, 1, 1), (5, 5, 5)]
STAGES = ("design", "wind", "lines", "deploy", "jump", "rolled")


def session_of(text, viewer=None):
    source = read_scenario(text)
    return Session(source.scenario, viewer, source)


def raid(stage="design", viewer=None, text=RAID):
    """Played by the umpire as far as a stage, and then shown to a viewer."""
    session = session_of(text)
    steps = {
        "wind": [StartJump("blue", 7)],
        "lines": [SetWind(180.0), SettleWind()],
        "deploy": [LockLines()],
        "jump": [Reveal()],
        "rolled": [Roll(dice) for dice in ABLES_DICE],
    }
    for each in STAGES[1 : STAGES.index(stage) + 1]:
        for command in steps[each]:
            session.apply(command)
    session.look_as(viewer)
    return session


def unit(session, id):
    """As the game has left it."""
    return played(view_as(session.scenario, None)).require(Unit, id)


def step_of(session, id, by=(1, 0)):
    """A march of one cell."""
    column, row = session.view.board.cell_at(unit(session, id).centre)
    return MarchAlong(unit(session, id), [(column, row), (column + by[0], row + by[1])])


def outcomes(content):
    return [man.outcome.key for man in results_of(content).values()]


def reopened(scenario):
    return read_scenario(scenario_text(scenario)[0]).scenario
