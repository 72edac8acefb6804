# What format 2 adds. Never change this file: each later release must open it whole.
format: 2
board: {width: 120, height: 80}
wind: {towards: 180, force: 0}
sides: [{id: blue}, {id: red}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [30, 40], heading: 90}}
  - {id: guard, side: red, kind: paratroops, size: 3, starts: ground}
  - {id: glider, side: red, kind: infantry, size: 3, starts: air}
  - {id: picket, side: red, kind: infantry, figures: [[60, 50], [31, 42]], mp: 4}
game:
  turn: 2
  stage: jump
  side: blue
  wind: 180
  units:
    - id: able
      dice: "1,1,1 8,1,1"
      landings:
        - {man: 1, captured: true, captor: picket, figure: 2, post: [31, 42]}
        - {man: 2, ground: deep_water, terrain: Flooded pit}
    - {id: picket, figures: [[60, 40], [31, 32]], moved: 1, objective: red-objective-1}
  objectives: [{id: red-objective-1, name: Objective 1, at: [15, 25], side: red, secret: true}]
a_key_of_my_own: kept
