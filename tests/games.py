"""A small game with a jump, marches and every kind of secret, and quick ways of playing it."""

from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import Roll
from jumpline.session.jump_commands import LockLines, Reveal, SettleWind, SetWind, StartJump
from jumpline.session.mail import read_orders
from jumpline.session.mailed_turns import ImportTurn
from jumpline.session.march_commands import MarchAlong
from jumpline.session.play_commands import Activate, BeginPlay, EndStep
from jumpline.session.results import results_of
from jumpline.session.session import Session
from jumpline.session.views import as_file, view_as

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
WINDY = RAID.replace("random", "180")
MOST_STEPS = 40
# With ABLES_DICE.
JUMPED = WINDY + 'game:\n  stage: jump\n  side: blue\n  units:\n    - {id: able, dice: "1,1,1 6,6,6 8,1,1 5,5,5"}\n'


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


def begun(text=WINDY, id="one"):
    """Played in turns by the umpire, as far as the first step of turn 1."""
    session = session_of(text)
    for command in (BeginPlay(1, id), LockLines(), Reveal()):
        session.apply(command)
    return session


def step_now(session):
    """The turn, whether it is time for "orders" or "moves", and whose."""
    game = session.scenario.game
    return game.turn, game.phase, game.to_act


def on_to(session, *step):
    """End steps until `step_now` is this one."""
    for _step in range(MOST_STEPS):
        if step_now(session) == step:
            assert reopened(session.scenario).game == session.scenario.game
            return session
        session.apply(EndStep())
    raise AssertionError(f"The game never came to {step}.")


def able_down(text=WINDY):
    """In blue's first move, once Able has jumped."""
    session = on_to(begun(text), 1, "moves", "blue")
    session.apply(Activate(unit(session, "able")))
    for dice in ABLES_DICE:
        session.apply(Roll(dice))
    return session


def seen_by(session, viewer):
    """A copy, at which another viewer is looking."""
    return Session(session.scenario, viewer)


def mailed(session, side):
    """The file that a side is sent, as its player opens it."""
    return Session(reopened(as_file(view_as(session.scenario, side))), side)


def take_in(session, theirs):
    """Import a player's file, and end his step."""
    orders = read_orders(session.scenario, reopened(theirs.scenario))
    session.apply(ImportTurn(orders.side.id, orders.acts, go_on=True))
    return orders


def standing(session, id):
    """Where each figure of a unit is, by its number."""
    return {each.man: each.at for each in on_the_table(played(session.view)) if each.unit.id == id}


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
