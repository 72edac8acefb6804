format: 2
a_key_of_my_own: kept
name: Hexes and drop methods
board: {width: 180, height: 120, scale: 100, cell: 10, grid: hex_pointy, ground: open}
wind: {towards: 90, force: 2}
drop_methods:
  horsa:
    name: Horsa
    each: unit
    measured_in: in
    spacing: 0.5
    on_target: 1/3
    distance: 2d6-3
    directions: 6
    downwind: [0, 0, 2, 4]
    radius: 1
    enemy_within: 2
    outcomes:
      off_board: returning
      deep_water: lost
      enemy: {1-2: captured, 3-10: wounded}
      rough: {"1": killed, 2-3: wounded, 4-6: unhurt}
      clear: wounded
sides: [{id: blue}]
units:
  - {id: a, side: blue, kind: glider, size: 2, drop: horsa, containers: 1, jump: {start: [60, 60], heading: 90}}
  - {id: b, side: blue, kind: infantry, size: 2, drop: scatter_d6, cargo: true, jump: {start: [90, 60], heading: 0}}
game:
  turn: 1
  stage: jump
  side: blue
  units:
    - {id: a, dice: 7@90/4/10 7@90/4/10 7@90/4/10}
    - {id: b, dice: hit hit}
