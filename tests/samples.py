"""Small scenarios that several tests share."""

from pathlib import Path

from jumpline.editing.other_table import TablePlan
from jumpline.formats.reading import read_scenario
from jumpline.session.board_commands import ChangeTable
from jumpline.session.views import view_as

EXAMPLES = Path(__file__).parent / "examples"
EVERYTHING = Path(__file__).parent / "released" / "format-1.yaml"
BOARD = "board: {width: 180, height: 120}\n"

MILL = """\
# The umpire's comment
format: 1
name: The mill bridge
notes: SECRET umpire plan
board: {width: 180, height: 120, scale: 100, cell: 10, ground: open}
wind: {towards: 90, force: 2}         # a stiff breeze
weather: SECRET fog
terrain_types:
  woods: {difficulty: 2, cover: 5}
  secret-mines: {difficulty: 0}
terrain:                              # bottom to top
  - type: woods
    outline: 10,10 60,10 60,40 10,40
    holes: ["20,20 30,20 30,30"]
    difficulty: 3                     # this shape only
  - {type: secret-mines, outline: "140,100 150,100 150,110", side: red, secret: true}
  # The crossing
  - {type: river, path: "90,0 95,60 90,120", width: 12}
  - {type: bridge, path: "84,60 106,60", width: 4}
sides:
  - {id: blue, name: Airborne, briefing: Take the mill}
  - {id: red, name: Garrison, briefing: SECRET orders}
zones:
  - {id: village, side: red, outline: "110,30 170,30 170,90 110,90"}
  - {id: secret-lair, side: red, outline: "150,5 170,5 170,20", secret: true}
objectives:
  - {id: mill, at: [120, 60], radius: 15}
  - {id: secret-cache, at: [20, 110], secret: true}
divisions:
  - {id: relief, side: blue, objective: secret-cache}
  - {id: secret-reserve, side: red, objective: mill}
units:
  - {id: able, side: blue, kind: paratroops, size: 10, jump: {start: [20, 80], heading: 90, turn: 1}}
  - {id: picket, side: red, kind: infantry, zone: village, figures: [[112, 58], [114, 63]], division: secret-reserve}
  - {id: column, side: blue, kind: cavalry, at: [5, 105], mp: 12, division: relief, arrives: 3}
  - {id: secret-sniper, name: SECRET sniper, side: red, kind: infantry, at: [150, 40], secret: true}
  - {id: reserve, side: red, kind: infantry, size: 4, zone: secret-lair, arrives: 2}
labels:
  - {text: SECRET tunnel, at: [40, 100], side: red, secret: true}
"""


def scenario(text):
    return read_scenario(text if "board" in text else BOARD + text).scenario


def view(text, side=None):
    return view_as(scenario(text), side)


def grown(board, north, east, south, west):
    """The command that adds so much at each edge of a board, as the dialog would give it."""
    plan = TablePlan((board.width, board.height))
    for edge, amount in enumerate((north, east, south, west)):
        plan = plan.with_edge(board, edge, amount)
    return ChangeTable(plan)


FAULTS = Path(__file__).parent / "faults"


ORDERS = """\
turns: 6
board: {width: 2400, height: 1600, scale: 2500, cell: 100}
rules: {order_delay: 2}
sides: [{id: blue, name: British}, {id: red, name: French}]
objectives:
  - {id: east, name: East, at: [2350, 850]}
  - {id: west, name: West, at: [50, 850]}
  - {id: ford, name: SECRET ford, at: [1250, 50], side: red, secret: true}
divisions:
  - {id: first, name: First, side: blue, objective: east, commander: Cole}
  - {id: light, name: Light, side: blue, parent: first}
  - {id: guard, name: Guard, side: red, objective: ford}
units:
  - {id: foot, name: Foot, side: blue, at: [1150, 850], mp: 8, division: first}
  - {id: guns, name: Guns, side: blue, at: [250, 1450], mp: 4, division: light}
  - {id: horse, name: Horse, side: red, at: [2050, 250], mp: 12, division: guard}
"""
