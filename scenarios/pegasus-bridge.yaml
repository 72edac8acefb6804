# A game inspired by the seizure of the Caen Canal and Orne bridges. The ground is compressed, and the forces are invented.
format: 3
name: "Ham and Jam: Pegasus Bridge"
author: The Jumpline authors
date: "6 June 1944"
place: Bénouville, Normandy
background: |
  Just after midnight, gliders carrying a company of the Oxfordshire and Buckinghamshire Light Infantry land beside the bridges over the Caen Canal and the Orne. They must take both before the garrison wakes, and hold them until relieved.

  This is a game inspired by the events, not a reconstruction.
turns: 8
special_rules: |
  ## Night

  - Nobody sees farther than 12 inches.
  - A flare lights one square for a turn on a roll of 5 or 6.

  ## Surprise

  German units may **not** act on turn 1.
victory: |
  The British score for each bridge that they hold at the end of turn 8.

  | British points | Result |
  |---|---|
  | 8 | British victory |
  | 5 | Draw |
  | 3 or none | German victory |
notes: The minefield is a dummy on a roll of 1 to 3.
public_details: [Weapons]
pack: {hide_ratings: [visibility, resistance]}
board: {width: 182.88, height: 121.92, scale: 100, cell: 15.24, ground: open, table_unit: in}
uses: [jumps]
wind: {towards: 0, force: 0}
rules:
  sight_range: 30.48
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
  open: {difficulty: 1}
  woods: {difficulty: 2, cover: 5, visibility: 10}
  orchard: {difficulty: 1.5, cover: 3, visibility: 30}
  crops: {difficulty: 1, cover: 1}
  ploughed: {difficulty: 1.5}
  marsh: {difficulty: 3, water: fordable, cover: 1}
  river: {difficulty: 0, water: deep}
  road: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  hedge: {difficulty: 3, cover: 4, visibility: 1, resistance: 3}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  hill: {difficulty: 1, relief: true}
  pond: {difficulty: 3, water: fordable}
  embankment: {difficulty: 2, cover: 5}
  trench: {difficulty: 2, cover: 8}
  bunker: {difficulty: 2, cover: 10, visibility: 0, resistance: 30}
  wire: {difficulty: 4, resistance: 2}
  minefield: {difficulty: 4}
drop_methods:
  horsa:
    name: Horsa glider
    each: unit
    measured_in: in
    on_target: 1/2
    distance: d6+1
    downwind: [0, 0, 2, 4]
    radius: 1
    enemy_within: 1
    outcomes:
      enemy: {1-2: captured, 3-6: wounded}
      rough: {1: killed, 2-3: wounded, 4-6: unhurt}
terrain:
  - {type: bunker, outline: "93.98,35.56 101.6,35.56 101.6,41.91 93.98,41.91"}
  - {type: trench, path: "85.5,26 85.5,42", width: 2.5}
  - {type: wire, path: "82.55,68.58 93.98,67.31 97.79,59.69 97.79,52.07", width: 1.5}
  - {type: wire, path: "83.82,20.32 93.98,24.13 105.41,35.56 105.41,43.18", width: 1.5}
  - {type: minefield, outline: "81.28,74.93 93.98,74.93 93.98,90.17 81.28,90.17", side: german, secret: true}
  - {type: hedge, path: "109.22,53.34 152.4,52.07 152.4,71.12", width: 1.5}
  - type: river
    name: Caen Canal
    smooth: true
    path: 76.3,-1 73.66,29.21 72.39,73.66 69.8,122.8
    width: 11
    name_at: [71.5, 98.5]
  - type: river
    name: River Orne
    smooth: true
    path: 162.1,-1.7 167.64,20.32 162.56,46.99 161.29,66.04 166.37,92.71 161.1,123.3
    width: 10.16
  - type: hill
    outline: 149.9,19 149.4,22 148,24.9 145.7,27.5 142.6,29.8 138.9,31.7 134.6,33.1 129.9,34 125.1,34.3 120.3,34 115.6,33.1 111.3,31.7 107.6,29.8 104.5,27.5 102.2,24.9 100.8,22 100.3,19.1 100.8,16.1 102.2,13.2 104.5,10.6 107.6,8.3 111.3,6.4 115.6,5 120.3,4.1 125.1,3.8 129.9,4.1 134.6,5 138.9,6.4 142.6,8.3 145.7,10.6 148,13.2 149.4,16.1
  - type: hill
    outline: 140.97,16.51 140.73,18 140,19.43 138.83,20.74 137.25,21.9 135.33,22.85 133.13,23.55 130.75,23.98 128.27,24.13 125.79,23.98 123.41,23.55 121.21,22.85 119.29,21.9 117.71,20.74 116.54,19.43 115.81,18 115.57,16.51 115.81,15.02 116.54,13.59 117.71,12.28 119.29,11.12 121.21,10.17 123.41,9.47 125.79,9.04 128.27,8.89 130.75,9.04 133.13,9.47 135.33,10.17 137.25,11.12 138.83,12.28 140,13.59 140.73,15.02
  - type: pond
    name: Glider pond
    outline: 127,100.33 126.79,101.32 126.18,102.27 125.18,103.15 123.84,103.92 122.2,104.55 120.34,105.02 118.31,105.31 116.2,105.41 114.1,105.31 112.07,105.02 110.21,104.55 108.57,103.92 107.23,103.15 106.23,102.27 105.62,101.32 105.41,100.33 105.62,99.34 106.23,98.39 107.23,97.51 108.57,96.74 110.21,96.11 112.07,95.64 114.1,95.35 116.2,95.25 118.31,95.35 120.34,95.64 122.2,96.11 123.84,96.74 125.18,97.51 126.18,98.39 126.79,99.34
  - type: road
    smooth: true
    path: -0.43,52.12 33.02,48.26 73.1,47.9 119.38,48.26 162.56,46.99 183.33,44.39
    width: 4
  - {type: road, smooth: true, path: "34.29,0 34.29,24.13 33.02,48.26 30.48,82.55 25.34,122.37", width: 4}
  - {type: bridge, path: "65.1,47.9 82.8,47.9", width: 5}
  - {type: bridge, path: "154.0,47.2 171.4,45.8", width: 5}
  - {type: embankment, path: "59.71,-0.37 58.42,26.67 57.15,44.45", width: 5}
  - {type: embankment, path: "57.15,52.07 55.88,87.63 54.6,122.26", width: 5}
  - {type: crops, outline: "2.54,2.54 29.21,2.54 29.21,17.78 2.54,19.05"}
  - {type: crops, outline: "35.56,77.47 50.8,77.47 49.53,100.33 33.02,100.33"}
  - {type: crops, outline: "173.99,53.34 182.88,52.07 182.88,87.63 175.26,87.63 170.18,66.04"}
  - {type: ploughed, outline: "33.02,102.87 49.53,102.87 48.26,119.38 30.48,119.38"}
  - {type: ploughed, outline: "119.38,36.83 153.67,36.83 152.4,41.91 119.38,43.18"}
  - {type: orchard, outline: "39.37,2.54 54.61,2.54 53.34,22.86 39.37,22.86"}
  - {type: orchard, outline: "3.81,74.93 25.4,74.93 24.13,93.98 3.81,93.98"}
  - {type: woods, outline: "0,101.6 8.89,99.06 19.05,105.41 19.05,115.57 11.43,121.92 0,121.92", smooth: true}
  - {type: woods, outline: "175.26,0 182.88,0 182.88,36.83 173.99,35.56 176.53,20.32"}
  - type: marsh
    outline: 95.25,107.95 102.87,104.14 114.3,109.22 129.54,105.41 140.97,100.33 148.59,106.68 137.16,116.84 114.3,119.38 100.33,116.84
    smooth: true
  - {type: hedge, path: "2.54,21.59 30.48,20.32", width: 1.5}
  - {type: hedge, path: "34.29,74.93 52.07,74.93", width: 1.5}
  - {type: hedge, path: "2.54,96.52 24.13,96.52", width: 1.5}
  - type: building
    name: Church
    outline: 10.51,25.98 28.51,25.98 28.51,34.98 10.51,34.98
    show_name: true
    group: church
  - {type: building, outline: "4.51,27.23 11.01,27.23 11.01,33.73 4.51,33.73", group: church}
  - {type: building, name: House, outline: "38.45,34.1 50.45,34.1 50.45,42.1 38.45,42.1"}
  - {type: building, name: Cottage, outline: "3.62,38.91 11.62,38.91 11.62,44.91 3.62,44.91"}
  - {type: building, name: Cottage, outline: "18.86,37.64 26.86,37.64 26.86,43.64 18.86,43.64"}
  - {type: building, name: House, outline: "13.05,55.69 25.05,55.69 25.05,63.69 13.05,63.69"}
  - {type: building, name: Cottage, outline: "37.91,54.15 45.91,54.15 45.91,60.15 37.91,60.15"}
sides:
  - {id: british, name: British, deployment: open, enemy_knows: [forces, arrivals, zones], briefing: Take both bridges intact. Hold until relieved.}
  - {id: german, name: German, deployment: open, enemy_knows: [forces, arrivals, zones], briefing: Keep a foot on the canal bridge until the tanks come.}
zones:
  - id: landing-zone
    name: Landing zone X
    side: british
    outline: 100.33,55.88 149.86,55.88 149.86,94.742 100.33,94.742
    name_at: [139.2, 58.3]
objectives:
  - {id: ham, name: Canal bridge (Ham), at: [73.66, 48.26], radius: 8.89, points: 5, name_at: [74.1, 36.2]}
  - {id: jam, name: River bridge (Jam), at: [162.56, 46.99], radius: 8.89, points: 3, name_at: [163.3, 34.7]}
divisions:
  - {id: d-company, name: D Company, side: british, level: Company, commander: Major Howard}
  - {id: garrison, name: Bridge garrison, side: german, level: Platoon}
units:
  - id: 25-platoon
    name: "25 Platoon"
    side: british
    kind: glider
    echelon: platoon
    drop: horsa
    zone: landing-zone
    jump: {start: [108, 62], heading: 0}
    size: 28
    division: d-company
    details: {Weapons: "Rifles, Brens and a PIAT", Quality: Elite}
  - id: 24-platoon
    name: "24 Platoon"
    side: british
    kind: glider
    echelon: platoon
    drop: horsa
    zone: landing-zone
    jump: {start: [122, 76], heading: 0}
    size: 28
    division: d-company
    details: {Weapons: "Rifles and Brens", Quality: Elite}
  - id: 14-platoon
    name: "14 Platoon"
    side: british
    kind: glider
    echelon: platoon
    drop: horsa
    zone: landing-zone
    jump: {start: [136, 84], heading: 0}
    size: 28
    division: d-company
    details: {Weapons: "Rifles and Brens", Quality: Elite}
  - id: howard
    name: Company HQ
    side: british
    kind: headquarters
    echelon: company
    drop: horsa
    zone: landing-zone
    jump: {start: [110, 90], heading: 0}
    containers: 2
    size: 5
    division: d-company
    details: {Weapons: "Stens", Quality: Elite}
  - id: guard
    name: Bridge guard
    side: german
    kind: infantry
    echelon: section
    at: [92.71, 30.48]
    footprint: [6.35, 3.81]
    size: 10
    division: garrison
    details: {Weapons: "Rifles", Quality: Green}
    name_offset: [4.39, -8.78]
  - id: mg42
    name: MG42
    side: german
    kind: machine_gun
    echelon: squad
    at: [107.95, 38.1]
    footprint: [6.35, 3.81]
    size: 3
    division: garrison
    details: {Weapons: "MG42", Quality: Regular}
  - id: gun
    name: "5 cm KwK"
    side: german
    kind: anti_tank
    echelon: squad
    at: [88.9, 62.23]
    footprint: [6.35, 3.81]
    size: 4
    division: garrison
    details: {Weapons: "5 cm gun", Quality: Green}
  - id: panzers
    name: Panzer IV
    side: german
    kind: armour
    echelon: platoon
    entry: a
    at: [5.02, 52.14]
    facing: 90
    footprint: [6.35, 3.81]
    size: 15
    details: {Weapons: "Three tanks", Quality: Regular}
    arrives: 3
entries:
  - {id: a, name: A, at: [0, 52.12], turn: 3, side: german}
arrows:
  - {kind: attack, path: "104.5,57.5 99,50.5 84.5,48.0", side: british}
symbols:
  - {kind: gun_pit, at: [87.63, 55.88]}
  - {kind: church, at: [7.8, 30.5], size: 0.8, group: church}
labels:
  - {text: Bénouville, at: [16.51, 69.85], size: large}
  - {text: Café Gondrée, at: [43.18, 63.5], size: small}
