"""A small game with a jump, marches and every kind of secret, and quick ways of playing it."""

from jumpline.editing import game_state
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered
from jumpline.rules.play.conditions import is_at
from jumpline.rules.play.messages import log_lines
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import Activate, AnswerCapture, Roll
from jumpline.session.game_commands import BeginGame, EndStep
from jumpline.session.mail import TakeReply, read_reply
from jumpline.session.march_commands import MarchAlong
from jumpline.session.results import results_of
from jumpline.session.session import Session
from jumpline.session.setup_commands import SetWind, StayOnTable
from jumpline.session.stepping import at_step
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
STAGES = ("design", "wind", "lines", "deploy", "jump", "rolled", "moves")
WINDY = RAID.replace("random", "180")
ON_FOOT = WINDY.replace(", mp: 4", "")  # red's picket moves figure by figure
# The wood hides the north-east from the west.
AMBUSH = """\
name: Ambush
turns: 2
board: {width: 120, height: 80}
terrain:
  - {type: woods, outline: "60,0 80,0 80,40 60,40"}
  - {type: sea, outline: "100,70 120,70 120,80 100,80"}
sides: [{id: blue, name: Column}, {id: red, name: Partisans}]
zones:
  - {id: east, side: red, outline: "55,0 120,0 120,80 55,80"}
  - {id: west, side: blue, outline: "0,0 20,0 20,80 0,80"}
objectives: [{id: ford, at: [40, 60]}]
units:
  - {id: column, name: Column, side: blue, zone: west, figures: [[5, 20], [8, 20]]}
  - {id: band, name: Band, side: red, zone: east, figures: [[90, 10], [57, 30], [90, 20], [57, 70]]}
  - {id: gun, name: Gun, side: red, zone: east, at: [58, 50], secret: true}
  - {id: scouts, name: Scouts, side: red, zone: east, size: 3}
"""
MOST_STEPS = 40
# With ABLES_DICE.
JUMPED = WINDY + 'game:\n  stage: jump\n  side: blue\n  units:\n    - {id: able, dice: "1,1,1 6,6,6 8,1,1 5,5,5"}\n'


def session_of(text, viewer=None):
    source = read_scenario(text)
    return Session(source.scenario, viewer, source)


def raid(stage="design", viewer=None, text=RAID):
    """Played by the umpire at one laptop as far as a stage, and then shown to a viewer."""
    session = session_of(text)
    steps = {
        "wind": lambda: [BeginGame("one")],
        "lines": lambda: [SetWind(180.0), EndStep()] if session.view.game.step == "wind" else [],
        "deploy": lambda: [EndStep(7)],
        "jump": lambda: [EndStep()],
        "rolled": lambda: [Activate(unit(session, "able")), *map(Roll, ABLES_DICE)],
        "moves": lambda: [EndStep()],
    }
    for each in STAGES[1 : STAGES.index(stage) + 1]:
        for command in steps[each]():
            session.apply(command)
    session.look_as(viewer)
    return session


def begun(text=WINDY, id="one", by_mail=False):
    """Played by the umpire, keeping track of the table, as far as the first step of turn 1."""
    session = session_of(text)
    session.apply(BeginGame(id, by_mail))
    session = Session(game_state.with_game(session.scenario, counter_only=False))
    while session.view.game.step in ("lines", "deploy"):
        session.apply(EndStep())
    if session.view.game.step == "moves":  # it had nothing to set up, and so began with only a counter
        session = Session(at_step(session.scenario, "orders"))
    return session


def step_now(session):
    """The turn, the step, and the first side that the game waits for, if any."""
    game = session.scenario.game
    return game.turn, game.step, next(iter(game.waiting), None)


def on_to(session, *step):
    """End steps until `step_now` is this one."""
    for _step in range(MOST_STEPS):
        if step_now(session) == step:
            assert reopened(session.scenario).game == session.scenario.game
            return session
        session.apply(EndStep())
    raise AssertionError(f"The game never came to {step}.")


def next_turn(session):
    """End steps until the next turn has begun."""
    turn = session.scenario.game.turn
    for _step in range(MOST_STEPS):
        session.apply(EndStep())
        if session.scenario.game.turn > turn:
            return session
    raise AssertionError(f"Turn {turn} never ended.")


def activated(text=WINDY, by_mail=False):
    """Keeping track of the table, with Able about to jump."""
    session = on_to(begun(text, by_mail=by_mail), 1, "jump", None)
    session.apply(Activate(unit(session, "able")))
    return session


def against_the_real_table(text=RAID):
    """With red set up on the real table only, and Able about to jump."""
    session = raid("deploy", text=text)
    for command in (StayOnTable(), EndStep(), Activate(unit(session, "able"))):
        session.apply(command)
    return session


def able_down(text=WINDY, by_mail=False):
    """In blue's first move, once Able has jumped."""
    session = activated(text, by_mail)
    for dice in ABLES_DICE:
        session.apply(Roll(dice))
    session.apply(EndStep())
    return session


def play_step(session):
    """Do the least that takes the game on: roll the wind, answer no, roll a squad, activate one, or end the step."""
    now = played(session.view)
    if session.refusal(EndStep()) == "Roll the wind first.":
        session.apply(SetWind(180.0))
    elif is_at(now, "jump") and (man := unanswered(now)):
        session.apply(AnswerCapture(man.squad, man.number, captured=False))
    elif is_at(now, "jump") and next_to_jump(now):
        session.apply(Roll(whole_squad=True))
    elif is_at(now, "jump") and (ready := ready_to_jump(now)):
        session.apply(Activate(ready[0]))
    else:
        session.apply(EndStep())


def log_of(session):
    return log_lines(session.played_view(PUBLIC))


def seen_by(session, viewer):
    """A copy, at which another viewer is looking."""
    return Session(session.scenario, viewer)


def mailed(session, side):
    """The file that a side is sent, as its player opens it."""
    return Session(reopened(Session(session.scenario).exported(side)._scenario), side)


def take_in(session, theirs):
    """Take a player's file, which ends his part in the step."""
    reply = read_reply(session.scenario, reopened(theirs.scenario))
    session.apply(TakeReply(reply))
    return reply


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
