"""A game of three sides, an example of every command in it, and the plainest way to play it on."""

from games import RAID, mailed, session_of, take_in
from jumpline.editing import forces
from jumpline.model.entities import JumpLine
from jumpline.model.game import GameResult
from jumpline.model.played import played
from jumpline.problems import InputError
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered, without_lines
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.march.moves import can_march
from jumpline.rules.play.rights import commands_unit
from jumpline.rules.play.steps import side_to_act
from jumpline.rules.play.table import on_the_table
from jumpline.session.dice_commands import Activate, AnswerCapture, ChooseMan, CorrectRoll, HoldBack, Roll, SetSeed
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.game_commands import BeginGame, EndStep, FinishGame, KeepTrack, PlayByMail, Reveal
from jumpline.session.mail import NoteSent
from jumpline.session.march_commands import GiveOrder, MarchAlong, MarchStraight
from jumpline.session.result_commands import SetHolder, SetResult
from jumpline.session.session import Session
from jumpline.session.setup_commands import Deploy, SetLine, SetWind, StayOnTable
from jumpline.session.solo_commands import HaveMenHere, LetJumplineChoose, ShowUnit

SIDES = ("blue", "red", "green")
THREE_SIDES = (
    RAID.replace("SECRET briefing}]", "SECRET briefing}, {id: green, name: Partisans}]")
    + """\
  - {id: band, name: Band, side: green, figures: [[100, 10], [102, 10]]}
  - {id: mules, name: Mules, side: green, at: [115, 25], mp: 3}
  - {id: agent, name: Agent, side: green, kind: paratroops, size: 1}
turns: 3
"""
)


def with_enemy_knowing(text, knows):
    """The game with that `enemy_knows` for every side, plans to hide, and dice for a squad and for a patrol."""
    for name in ("Airborne", "Garrison", "Partisans"):
        text = text.replace(f"name: {name}", f"name: {name}, enemy_knows: {knows}")
    text = text.replace("arrives: 3", "arrives: 1d3, entry: lane").replace(", turn: 2}", "}, arrives: d2")
    return text + (
        "entries: [{id: lane, side: red, at: [0, 60]}]\n"
        'arrows: [{kind: attack, side: blue, path: "5,5 50,5"}, {kind: move, side: red, path: "5,9 50,9"}]\n'
    )


def among(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


def attempt(session, command):
    """Apply a command, and return what came of it: that, or the words of its refusal."""
    try:
        return session.apply(command)
    except InputError as error:
        return str(error)


def every_command(now, pick=0, at=(50.0, 30.0), dice=(2, 2, 2)):
    """One of each command of a game, about something that the viewer sees, if there is any such thing."""
    commands = [SetWind(90.0), StayOnTable(), ChooseMan(pick % 4 + 1), Roll(dice), SetSeed(pick + 2), EndStep(5)]
    commands += [FinishGame(), KeepTrack(pick % 3 < 2), PlayByMail(pick % 2 == 0), NoteSent(among(SIDES, pick))]
    commands += [SetResult(GameResult(winner="blue")), SetHolder("gate", "red")]
    commands += [LetJumplineChoose(4), HaveMenHere(among(SIDES, pick), at)]
    if squad := among((unit for unit in now.units if unit.jumps), pick):
        commands += [
            SetLine(squad, JumpLine(start=at, heading=45.0), pick % 2 + 1),
            Activate(squad),
            HoldBack(),
            Reveal(),
        ]
    if unit := among((unit for unit in now.units if not unit.jumps), pick):
        placed = forces.with_position(unit, at) if unit.positions else forces.place_unit(now.board, unit, at)
        commands += [Deploy(placed), GiveOrder(unit, among([None, "gate", "cache", at], pick), pick % 2 == 0)]
        commands.append(ShowUnit(unit))
    if unit := among(filter(can_march, now.units), pick):
        cell = now.board.cell_at(unit.centre)
        commands.append(MarchAlong(unit, [cell, among(now.board.cells.neighbours(cell), pick)]))
        commands.append(MarchStraight(unit, (unit.centre[0] + 1, unit.centre[1])))
    if man := unanswered(now) or among(resolve_game(now), pick):
        commands += [AnswerCapture(man.squad, man.number, pick % 2 == 0), CorrectRoll(man.squad, man.number, dice)]
    if figure := among(on_the_table(now), pick):
        commands += [MoveFigures(figure.unit, {figure.man: at}), RemoveFigure(figure.unit, figure.man)]
        commands.append(SetWounds(figure.unit, figure.man, pick % 3 + 1))
    return commands


def plainest_command(now):
    """What the window asks of this viewer next."""
    game = now.game
    if now.wind.heading is None and game.step in ("wind", "jump"):
        return SetWind(180.0)
    if game.step == "choice":
        return LetJumplineChoose(3)
    if game.step == "lines" and (squads := without_lines(now, side_to_act(now))):
        return SetLine(squads[0], JumpLine(start=(60.0, 10.0), heading=90.0))
    if game.step != "jump":
        return EndStep(3)
    if man := unanswered(now):
        return AnswerCapture(man.squad, man.number, captured=False)
    if next_to_jump(now):
        return Roll(whole_squad=True)
    ready = [squad for squad in ready_to_jump(now) if commands_unit(now, squad)]
    return Activate(ready[0]) if ready else EndStep()


def played_on(scenario):
    """Take the game one act further, as whoever it waits for and with no umpire's powers. It must be possible."""
    session = Session(scenario)
    if scenario.game.by_mail and (errands := session.errands()):
        theirs = mailed(session, errands[0].side.id)
        while isinstance(command := plainest_command(played(theirs.view)), SetLine):
            theirs.apply(command)
        take_in(session, theirs)
    else:
        session = Session(scenario, session.screen_for_step().viewer)
        session.apply(plainest_command(played(session.view)))
    assert session.scenario != scenario
    return session.scenario


def whole_game(*, by_mail, tracked, text=THREE_SIDES, jumpline_plays=()):
    """Every state of a plainly played game, from its beginning to its end."""
    session = session_of(text)
    session.apply(BeginGame("game", by_mail, jumpline_plays=jumpline_plays))
    states = [session.scenario]
    while states[-1].game.step != "over":
        session = Session(played_on(states[-1]))
        if tracked and session.view.game.step == "moves":
            session.apply(KeepTrack(True))
        states.append(session.scenario)
    return states
