"""A small map with secrets, and boxes that do and do not build it."""

FARM = """\
# Drawn for the club's open day.
name: <b>Farm</b>
board: {width: 60, height: 40, cell: 5}
wind: {towards: 90, force: 1}
terrain:
  - {type: woods, name: <i>Copse</i>, outline: "6,6 18,6 18,16 6,16"}
  - {type: building, name: Barn, outline: "36,20 45,20 45,27 36,27"}
  - {type: marsh, name: Hidden bog, side: red, secret: true, outline: "20,28 30,28 30,36 20,36"}
sides: [{id: blue, name: Blue}, {id: red, name: Red, briefing: Hold the Grange}]
objectives: [{id: well, name: The well, at: [52, 8]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [22, 20], heading: 90}}
  - {id: picket, name: Ambush, side: red, secret: true, at: [3, 35], mp: 3, objective: well}
"""
PLAYED_FARM = FARM + "game: {turn: 1, stage: jump, side: blue, units: [{id: able, dice: '7,1,1 1,1,1'}]}\n"
NO_BARN = """\
name: <u>Shoe box</u>
pieces:
  - {id: wood, name: Felt wood, type: woods, size: [12, 10], count: 3}
  - {id: bog, type: marsh, size: [10, 8]}
"""
ENOUGH = NO_BARN + "  - {id: cottage, name: Cottage, type: building, size: [8, 6]}\n"
