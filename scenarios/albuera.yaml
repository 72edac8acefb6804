# A game inspired by the battle of Albuera. The ground is simplified, and only part of each army is shown.
format: 3
name: Albuera
author: The Jumpline authors
date: "16 May 1811"
place: Extremadura, Spain
background: |
  Marshal Soult is marching to relieve Badajoz. Beresford's British, Portuguese and Spanish troops wait for him behind the river at La Albuera, expecting an attack on the bridge. Soult makes only a feint there, and sends his V Corps through the woods to fall on their southern flank.

  The game opens as the Allies turn to meet it. It is inspired by the events, and is *not* a reconstruction.
turns: 12
special_rules: |
  ## The hailstorm

  At the start of turns 3 to 5, roll a d6 until the storm breaks. It lasts one turn.

  | Roll | Weather | Effect |
  |---|---|---|
  | 1–3 | Overcast | None |
  | 4–6 | **Hail** | Muskets cannot fire, and nobody sees farther than 4 inches |

  ## The ground

  - The river can be crossed only at the bridge and the ford.
  - A unit on a higher level of a hill sees over one on a lower level.
victory: The side that holds objectives worth more points at the end of turn 12 wins. A tie goes to the Allies.
public_details: [Quality]
pack: {hide_ratings: [visibility, resistance]}
board: {width: 6858, height: 3810, scale: 2500, cell: 190.5, ground: open, table_unit: in, north: 90}
uses: [marches]
wind: {towards: 0, force: 0}
rules:
  capture_radius: 5
  wounds_to_kill: 3
  wind_3: [2, 2]
  fire_on_descent: true
  water_goes_on: true
  free_radius: 5
  penalties: [0, 0, 1, 2, 3]
  diagonal_cost: 1
  bearing: start
terrain_types:
  orchard: {name: Olive grove, difficulty: 1.5, cover: 3, visibility: 30}
  open: {difficulty: 1}
  woods: {difficulty: 2, cover: 5, visibility: 10}
  crops: {difficulty: 1, cover: 1}
  river: {difficulty: 0, water: deep}
  stream: {difficulty: 2, water: fordable}
  ford: {difficulty: 1.5, water: fordable}
  road: {difficulty: 1}
  track: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  hill: {difficulty: 1, relief: true}
  vineyard: {difficulty: 2, cover: 2, visibility: 20}
  town: {difficulty: 2, cover: 7, visibility: 10, resistance: 15}
terrain:
  - type: hill
    outline: 381,1206.5 825.5,698.5 1714.5,539.75 2698.75,635 3556,793.75 3937,1206.5 3556,1651 2762.25,1873.25 1873.25,2000.25 1079.5,1968.5 539.75,1651
    smooth: true
  - type: hill
    outline: 762,1238.25 1143,889 1873.25,762 2698.75,857.25 3365.5,1079.5 3206.75,1428.75 2508.25,1587.5 1714.5,1746.25 1079.5,1619.25
    smooth: true
  - type: hill
    outline: 1968.5,1206.5 2254.25,984.25 2698.75,1016 2921,1206.5 2603.5,1428.75 2190.75,1460.5
    smooth: true
  - type: hill
    outline: 4730.75,984.25 5048.25,666.75 5619.75,571.5 6223,698.5 6445.25,1016 6096,1301.75 5524.5,1397 4984.75,1301.75
    smooth: true
  - type: hill
    outline: 5111.75,984.25 5397.5,793.75 5937.25,825.5 6096,1016 5746.75,1206.5 5334,1174.75
    smooth: true
  - type: river
    name: River Albuera
    smooth: true
    path: 2698.75,2921 3206.75,2889.25 3841.75,2667 4445,2635.25 5175.25,2794 5873.75,2698.75 6413.5,2857.5 6959,3130
    width: 175
  - type: stream
    name: Chicapierna
    smooth: true
    path: -14.3,2441.4 539.75,2571.75 1270,2476.5 1968.5,2698.75 2698.75,2921
    width: 87.5
  - type: stream
    name: Nogales
    smooth: true
    path: 1236,3844 1619.25,3460.75 2190.75,3302 2698.75,2921
    width: 87.5
  - type: stream
    name: Valdesevilla
    smooth: true
    path: -14.9,416.5 635,254 1428.75,317.5 2063.75,158.75 2504.6,-41.6
    width: 87.5
  - type: road
    smooth: true
    path: 3444,3862 3937,3333.75 4222.75,2921 4254.5,2349.5 4286.25,1905 5270.5,1809.75 6064.25,1651 6876,1521
    width: 76.2
  - {type: road, smooth: true, path: "4286.25,1905 4222.75,1365.25 4159.25,666.75 3825,-36", width: 76.2}
  - type: track
    smooth: true
    path: 4286.25,1905 3556,2000.25 2698.75,2127.25 1619.25,2222.5 730.25,2095.5 -10.7,1998.8
    width: 76.2
  - {type: bridge, path: "4248.3,2460.7 4229.5,2797.8", width: 162.5}
  - {type: ford, path: "3300,2750 3355,2960", width: 150}
  - type: woods
    outline: 31.75,2889.25 381,2762.25 984.25,2794 1365.25,2984.5 1143,3333.75 730.25,3587.75 31.75,3651.25
  - {type: orchard, outline: "1968.5,3619.5 2317.75,3397.25 2952.75,3143.25 3492.5,3238.5 3270.25,3714.75"}
  - {type: orchard, outline: "5270.5,3111.5 5969,2984.5 6508.75,3238.5 6381.75,3651.25 5334,3651.25"}
  - {type: crops, outline: "5429.25,1968.5 6159.5,1778 6254.75,2190.75 5524.5,2317.75"}
  - {type: crops, outline: "2698.75,95.25 3651.25,95.25 3841.75,476.25 2857.5,412.75"}
  - {type: vineyard, outline: "6254.75,1746.25 6762.75,1651 6794.5,2444.75 6381.75,2349.5"}
  - {type: vineyard, outline: "4730.75,2222.5 5302.25,2032 5397.5,2444.75 4826,2540"}
  - {type: town, outline: "3841.75,2032 4159.25,2000.25 4159.25,2349.5 3873.5,2349.5"}
  - {type: town, outline: "4349.75,2032 4667.25,1936.75 4667.25,2349.5 4349.75,2349.5"}
  - {type: town, outline: "3841.75,1682.75 4191,1619.25 4191,1841.5 3810,1905"}
  - {type: town, outline: "4349.75,1587.5 4730.75,1524 4730.75,1746.25 4381.5,1809.75"}
sides:
  - {id: allies, name: Allies, deployment: open, blocks: true, enemy_knows: [forces, arrivals, zones], briefing: Hold the knoll until the Fusiliers come up. Do not let the feint draw you to the bridge.}
  - {id: french, name: French, deployment: open, blocks: true, enemy_knows: [forces, zones], briefing: Take the knoll before the enemy has formed a new line.}
objectives:
  - {id: knoll, name: The knoll, at: [2540, 1143], points: 3}
  - {id: bridge, name: The bridge, at: [4254.5, 2635.25], points: 2}
divisions:
  - {id: zayas, name: Zayas's Division, side: allies, level: Division, commander: General Zayas, objective: knoll}
  - {id: second, name: "2nd Division", side: allies, level: Division, commander: General Stewart, objective: knoll}
  - {id: colborne, name: Colborne's Brigade, side: allies, parent: second, level: Brigade}
  - {id: hoghton, name: Hoghton's Brigade, side: allies, parent: second, level: Brigade}
  - {id: fourth, name: "4th Division", side: allies, level: Division, commander: General Cole, objective: knoll}
  - {id: myers, name: Fusilier Brigade, side: allies, parent: fourth, level: Brigade, commander: Colonel Myers}
  - {id: fifth, name: V Corps, side: french, level: Corps, commander: General Girard, objective: knoll}
  - {id: girard, name: "1st Division", side: french, parent: fifth, level: Division}
  - {id: gazan, name: "2nd Division", side: french, parent: fifth, level: Division}
  - {id: godinot, name: Godinot's Brigade, side: french, level: Brigade, objective: bridge}
  - {id: cavalry, name: Cavalry Division, side: french, level: Division, commander: General Latour-Maubourg}
units:
  - id: spanish-guards
    name: Spanish Guards
    side: allies
    kind: infantry
    size: 1240
    at: [2095.5, 1270]
    facing: 270
    footprint: [254, 82.55]
    mp: 4
    division: zayas
    details: {Quality: Veteran}
  - id: 2-48th
    name: "2/48th Foot"
    side: allies
    kind: infantry
    size: 452
    at: [2032, 984.25]
    facing: 260
    footprint: [254, 82.55]
    mp: 4
    division: colborne
    details: {Quality: Regular}
  - id: buffs
    name: "1/3rd Buffs"
    side: allies
    kind: infantry
    size: 755
    at: [1936.75, 698.5]
    facing: 245
    footprint: [254, 82.55]
    mp: 4
    division: colborne
    details: {Quality: Regular}
  - id: irlanda
    name: Irlanda
    side: allies
    kind: infantry
    size: 749
    at: [2095.5, 1555.75]
    facing: 270
    footprint: [254, 82.55]
    mp: 4
    division: zayas
    details: {Quality: Trained}
  - id: 29th
    name: "29th Foot"
    side: allies
    kind: infantry
    size: 507
    at: [2857.5, 952.5]
    facing: 270
    footprint: [254, 82.55]
    mp: 4
    division: hoghton
    details: {Quality: Regular}
  - id: 57th
    name: "1/57th Middlesex"
    side: allies
    kind: infantry
    size: 647
    at: [2857.5, 1333.5]
    facing: 270
    footprint: [254, 82.55]
    mp: 4
    division: hoghton
    details: {Quality: Regular}
  - id: 7th
    name: "1/7th Fusiliers"
    side: allies
    kind: infantry
    size: 714
    at: [3365.5, 635]
    facing: 250
    footprint: [254, 82.55]
    mp: 4
    division: myers
    details: {Quality: Elite}
  - id: 23rd
    name: "1/23rd Royal Welch"
    side: allies
    kind: infantry
    size: 733
    at: [3238.5, 317.5]
    facing: 240
    footprint: [254, 82.55]
    mp: 4
    division: myers
    details: {Quality: Elite}
  - id: kgl
    name: Alten's KGL
    side: allies
    kind: infantry
    size: 1098
    at: [3937, 2444.75]
    facing: 170
    footprint: [254, 82.55]
    mp: 4
    details: {Quality: Veteran}
    name_offset: [-400, -20.75]
  - id: 11th-portuguese
    name: "11th Portuguese"
    side: allies
    kind: infantry
    size: 1154
    at: [5524.5, 1016]
    facing: 180
    footprint: [254, 82.55]
    mp: 4
    details: {Quality: Trained}
  - id: 3rd-dragoon-guards
    name: "3rd Dragoon Guards"
    side: allies
    kind: cavalry
    size: 374
    at: [1968.5, 349.25]
    facing: 250
    footprint: [254, 82.55]
    mp: 6
    details: {Quality: Regular}
  - id: cleeves
    name: Cleeves' battery
    side: allies
    kind: artillery
    size: 136
    at: [2286, 1841.5]
    facing: 255
    footprint: [254, 82.55]
    mp: 3
    division: second
    details: {Quality: Regular}
  - id: foot-battery
    name: Foot battery
    side: french
    kind: artillery
    size: 160
    at: [1397, 1841.5]
    facing: 80
    footprint: [254, 82.55]
    mp: 3
    division: fifth
    details: {Quality: Regular}
  - id: 2e-hussards
    name: "2e Hussards"
    side: french
    kind: cavalry
    size: 305
    at: [762, 539.75]
    facing: 85
    footprint: [254, 82.55]
    mp: 6
    division: cavalry
    details: {Quality: Regular}
  - id: 20e-dragons
    name: "20e Dragons"
    side: french
    kind: cavalry
    size: 266
    at: [5080, 3365.5]
    facing: 340
    footprint: [254, 82.55]
    mp: 6
    division: godinot
    details: {Quality: Regular}
  - id: 34e
    name: "1/34e Ligne"
    side: french
    kind: infantry
    size: 480
    at: [1270, 952.5]
    facing: 90
    footprint: [254, 82.55]
    mp: 4
    division: girard
    details: {Quality: Regular}
  - id: 40e
    name: "1/40e Ligne"
    side: french
    kind: infantry
    size: 480
    at: [1270, 1238.25]
    facing: 90
    footprint: [254, 82.55]
    mp: 4
    division: girard
    details: {Quality: Regular}
  - id: 64e
    name: "1/64e Ligne"
    side: french
    kind: infantry
    size: 480
    at: [1270, 1524]
    facing: 90
    footprint: [254, 82.55]
    mp: 4
    division: girard
    details: {Quality: Regular}
  - id: 21e
    name: "1/21e Léger"
    side: french
    kind: infantry
    size: 480
    at: [635, 1079.5]
    facing: 90
    footprint: [254, 82.55]
    mp: 4
    division: gazan
    details: {Quality: Regular}
  - id: 100e
    name: "1/100e Ligne"
    side: french
    kind: infantry
    size: 480
    at: [635, 1460.5]
    facing: 90
    footprint: [254, 82.55]
    mp: 4
    division: gazan
    details: {Quality: Regular}
  - id: 28e
    name: "1/28e Léger"
    side: french
    kind: infantry
    size: 480
    at: [317.5, 1841.5]
    facing: 70
    footprint: [254, 82.55]
    mp: 4
    division: gazan
    details: {Quality: Regular}
  - id: 16e
    name: "16e Léger"
    side: french
    kind: infantry
    size: 1673
    at: [4445, 3111.5]
    facing: 350
    footprint: [254, 82.55]
    mp: 4
    division: godinot
    details: {Quality: Regular}
  - id: 12e
    name: "12e Léger"
    side: french
    kind: infantry
    size: 2164
    at: [1651, 2857.5]
    facing: 330
    footprint: [254, 82.55]
    mp: 4
    details: {Quality: Regular}
  - id: lancers
    name: Vistula Lancers
    side: french
    kind: cavalry
    size: 591
    entry: a
    at: [157.9, 809.6]
    facing: 90
    footprint: [254, 82.55]
    mp: 6
    division: cavalry
    details: {Quality: Elite}
    arrives: 3
entries:
  - {id: a, name: A, at: [0, 539.75], to: [0, 1079.5], turn: 3, side: french}
arrows:
  - {kind: attack, path: "381,2667 412.75,2254.25 730.25,1809.75 1079.5,1619.25", side: french}
  - {kind: attack, path: "889,539.75 1270,476.25 1587.5,508 1809.75,635", side: french}
  - {kind: attack, path: "3619.5,3524.25 3841.75,3143.25 3937,2889.25 4127.5,2762.25", side: french}
  - {kind: move, path: "5270.5,476.25 4730.75,254 4191,285.75 3619.5,508", side: allies}
  - {kind: retreat, path: "1619.25,1809.75 1753.3,2210.6 2063.75,2444.75 2413,2540", side: french}
symbols:
  - {kind: church, at: [4603.75, 1460.5]}
labels:
  - {text: To Badajoz, at: [6413.5, 1397]}
  - {text: To Valverde, at: [4318, 95.25]}
  - {text: To Seville, at: [3968.75, 3714.75]}
  - {text: La Albuera, at: [5111.75, 1651], style: plain}
