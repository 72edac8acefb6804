# What format 3 adds. Once it is released, never change this file: each later release must open it whole.
format: 3
uses: [jumps, marches]
pack:
  in_key: [cover, terrain.open]
  not_in_key: [unit.infantry]
  language: en
  wording: {title.author: "Devised by {author}", forces.column.mp: ""}
  theme: club
  accent: "#1d4a7a"
  font: Source Sans 3
  cover: true
  cover_picture: cover.png
  map_size: half
  map_place: bottom
  new_page_before: [forces, aftermath]
  sections: [map, forces, aftermath]
  left_out: [orders]
  titles: {forces: Orders of battle}
  dead_ground: [{at: [30, 30]}, {unit: picket}, {zone: camp}, {side: red}]
sections:
  - {title: Aftermath, text: The gate held.}
  - {title: Orders, side: red, text: Hold the gate.}
board: {width: 120, height: 80}
wind: {towards: random, force: 0}
rules: {water_goes_on: true, eye_height: 0.6, lookout: 3, sight_range: 90, order_delay: 2}
terrain_types: {woods: {difficulty: 2, height: 2}}
terrain: [{type: building, outline: "2,70 10,70 10,76 2,76", piece: cottage, piece_name: Red-roofed cottage},
  {type: track, path: "2,78 12,78", width: 1, piece: track, by_length: true}]
sides: [{id: blue}, {id: red}, {id: green, enemy_knows: [forces, arrivals, zones, plans]}]
zones: [{id: camp, side: red, outline: "50,10 70,10 70,30 50,30"}]
objectives: [{id: gate, at: [105, 65]}]
divisions: [{id: guards, side: green, colour: "#aa3366"}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [115, 40], heading: 90}}
  - {id: picket, side: red, kind: infantry, at: [55, 25], mp: 4}
  - {id: band, side: green, kind: infantry, size: 3}
  - {id: flak, side: green, kind: Bofors, symbol: anti_aircraft, size: 4, counted_in: guns, stands: 2, shown_as: symbol, frontage_each: 2.5, arrives: 1d6+2}
game:
  turn: 2
  step: moves
  waiting: [red, green]
  revealed: true
  by_mail: true
  counter_only: true
  on_table: [green]
  jumpline_plays: [blue]
  hiding: [blue]
  seen: [{side: green, unit: horse, men: [1]}]
  wind: 180
  id: ab12cd34
  sent: [0a1b2c3d4e5f]
  sent_from: f5e4d3c2b1a0
  units:
    - id: able
      dice: "1,1,1 8,1,1"
      landings: [{man: 2, ground: off_board}]
      fates: [{man: 1, wounds: 1}]
    - {id: picket, at: [75, 25], arrives: 1, moved: 2, came_from: [65, 25], towards: [105, 65]}
  orders: [{division: guards, objective: gate, turn: 4}, {unit: picket, turn: 3}]
  secret_points: [{side: red, points: 2}]
  result:
    winner: red
    note: The gate held.
    losses: [{unit: band, dead: 1, wounded: 1, prisoners: 1}]
  log:
    - {turn: 1, what: wind, winds: [90, 180]}
    - {turn: 1, what: umpire}
    - {turn: 2, what: men_here, side: Partisans, at: [20, 70], within: 40, only_for: red}
    - {turn: 2, what: shown, side: Partisans, squad: Band, found: [{unit: Band, man: 1, at: [31, 42]}]}
    - {turn: 2, what: reveal}
  deployed: [{id: picket, figures: [[31, 42], [60, 50]]}, {id: horse, at: [5, 75], facing: 90}]
  past:
    - turn: 1
      units:
        - {id: able, figures: [[116, 40]], landings: [{man: 2, ground: off_board}], fates: [{man: 1, wounds: 1}]}
        - {id: picket, at: [65, 25], arrives: 1, moved: 1, came_from: [55, 25], towards: [105, 65]}
a_key_of_my_own: kept
