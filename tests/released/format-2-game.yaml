format: 2
name: A game in turns
board: {width: 120, height: 80}
wind: {towards: 180, force: 0}
sides: [{id: blue}, {id: red}]
objectives: [{id: gate, at: [105, 65]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, roster: [Ann, Bo], jump: {start: [30, 40], heading: 90}}
  - {id: picket, side: red, figures: [[60, 50], [65, 50]]}
game:
  turn: 2
  stage: jump
  side: blue
  id: ab12cd34
  phase: moves
  to_act: red
  activated: [able]
  held: [{objective: gate, side: red}]
  units:
    - {id: able, dice: "4,7,2 1,1,1", men: [2], fates: [{man: 1, at: [40, 45]}, {man: 2, removed: true}]}
  log:
    - {turn: 1, what: correction, squad: able, man: 2, dice: "2,2,2 1,1,1"}
  past:
    - {turn: 1, revealed: true, units: [{id: picket, figures: [[60, 50], [65, 50]]}]}
a_key_of_my_own: kept
