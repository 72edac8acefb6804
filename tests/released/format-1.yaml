# Every feature of format 1. Never change this file: each later release must open it whole.
name: Todo, señor
author: The Jumpline authors
date: 6 June 1944
place: Nowhere
credit: Invented ground
origin: [-1.36, 49.4, 15]
background: |
  Two lines
  of background.
turns: 9
special_rules: Night.
victory: Hold the mill.
notes: For the umpire.
board: {width: 180, height: 120, scale: 100, cell: 10, ground: open, table_unit: in}
wind: {towards: random, force: III}
rules: {capture_radius: 6, wounds_to_kill: 4, wind_3: [2, 1], fire_on_descent: false, free_radius: 3, penalties: [0, 1, 2, 3, 4], diagonal_cost: 1.5, bearing: each_step}
terrain_types:
  paddy: {name: Rice paddy, difficulty: 2.5, water: fordable, cover: 1, visibility: 40, resistance: 2, look: marsh, colour: "#aaccaa"}
  open: {difficulty: 1}
  river: {difficulty: 0, water: deep}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  hill: {difficulty: 1, relief: true}
terrain:
  - {type: paddy, name: Low field, outline: "10,10 60,10 60,40 10,40", holes: ["20,20 30,20 30,30"], difficulty: 3}
  - {type: river, path: "90,0 95,60 90,120", width: 12}
  - {type: bridge, path: "84,65 106,65", width: 4, side: red, secret: true}
  - {type: hill, outline: "120,90 170,90 150,115"}
sides:
  - {id: blue, name: Airborne, colour: "#2255aa", briefing: Jump.}
  - {id: red, name: Garrison, deployment: open}
zones:
  - {id: village, name: Village, side: red, outline: "110,30 170,30 170,90 110,90", holes: ["160,80 165,80 165,85"], secret: true}
objectives:
  - {id: mill, name: Mill, at: [120, 60], radius: 15, points: 3, side: blue, secret: true}
divisions:
  - {id: relief, name: Relief, side: blue, objective: mill, secret: true}
units:
  - {id: able, name: Able, side: blue, kind: paratroops, size: 3, jump: {start: [20, 80], heading: 90, turn: 2}}
  - {id: picket, side: red, kind: infantry, zone: village, figures: [[112, 58], [114, 63]], secret: true}
  - {id: column, side: blue, kind: cavalry, at: [5, 105], facing: 45, footprint: [8, 4], mp: 12, division: relief, objective: mill, arrives: 3}
labels:
  - {text: The ford, at: [70, 20], size: large, angle: 30, side: red, secret: true}
pictures:
  - {file: scan.png, name: Scan, at: [90, 60], size: [200, 140], angle: 2, opacity: 0.5, locked: true, printed: true}
game:
  turn: 3
  stage: jump
  side: blue
  wind: 60
  seed: 77
  enemy_on_table: true
  units:
    - {id: able, jump: {start: [25, 80], heading: 80}, dice: "4,7,2 1,1,1", captured: [1], free: [2]}
    - {id: picket, figures: [[120, 50], [121, 52]]}
    - {id: column, at: [25, 105], facing: 90, moved: 3, objective: mill}
  divisions: [{id: relief, objective: mill}]
a_key_of_my_own: kept
