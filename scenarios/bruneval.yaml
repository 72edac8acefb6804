# A game inspired by the Bruneval raid of February 1942. The ground and forces are invented.
format: 3
name: The radar at Bruneval
author: The Jumpline authors
date: 27 February 1942
place: The cliffs north of Le Havre
background: |
  A dish on a cliff top has been guiding night fighters, and London wants it taken apart and brought home. The raiders
  will drop inland, seize it, and fight their way down a ravine to the boats. Nobody knows what the wind will do.

  This is a game inspired by the events, not a reconstruction.
turns: 12
special_rules: |
  Roll the wind on a d12 before the jump lines are drawn.
  Stripping the radar takes two fit men 3 turns. The boats come in on turn 9.
victory: |
  The raiders win if they strip the radar and have at least six fit men on the beach at the end of turn 12.
  They draw if they do only one of the two. Otherwise the garrison wins.
board: {width: 180, height: 120, scale: 100, cell: 10, ground: open}
uses: [jumps]
wind: {towards: random, force: 2}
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
  open: {difficulty: 1}
  woods: {difficulty: 2, cover: 5, visibility: 10}
  scrub: {difficulty: 1.5, cover: 2}
  crops: {difficulty: 1, cover: 1}
  ploughed: {difficulty: 1.5}
  sea: {difficulty: 0, water: deep}
  road: {difficulty: 1}
  track: {difficulty: 1}
  hedge: {difficulty: 3, cover: 4, visibility: 1, resistance: 3}
  wall: {difficulty: 3, cover: 7, resistance: 12}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  sand: {difficulty: 1.5}
  cliff: {difficulty: 0}
  orchard: {difficulty: 1.5, cover: 3, visibility: 30}
  rocks: {difficulty: 3, cover: 5}
  hill: {difficulty: 1, relief: true}
terrain:
  - {type: crops, outline: "120,4 176,4 176,34 122,36"}
  - {type: ploughed, outline: "128,84 176,80 176,116 132,116"}
  - type: scrub
    name: The ravine
    outline: 41.2,74.8 48.8,75.2 56.4,76.6 64.1,78.9 72,82 80,86 86.2,91 90.8,97 93.5,104 94.5,112 91.1,118 83.4,122 71.2,124 54.8,124 42.4,120.9 34.1,114.6 30,105.2 30,92.8 31.9,83.5 35.6,77.5
  - type: sand
    name: The beach
    outline: 19,81.5 25,82.5 30.4,84.2 35.1,86.8 39.2,90 42.8,94 45,98.6 46,103.9 45.8,109.8 44.2,116.2 41.1,121.1 36.4,124.4 30,126 22,126 16,123.1 12,117.4 10,108.8 10,97.2 11.5,88.9 14.5,83.6
  - type: sea
    name: The Channel
    outline: -2,-2 19,-6 21.5,10.2 21.9,16.6 21.8,22.9 21.1,29 19.9,35 19.4,40.9 19.6,46.6 20.6,52.2 22.4,57.8 23.5,63 24,68 23.9,72.8 23.1,77.2 23.2,81.6 24.2,85.9 26.1,90 28.9,94 30.6,98.6 31.2,103.9 30.8,109.8 27,126 -2,122
  - type: cliff
    name: The cliffs
    path: 25,83 26.9,72.4 27,67.8 26.5,62.9 25.4,57.8 23.6,52.2 22.6,46.6 22.4,40.9 22.9,35 24.1,29 24.8,23.1 24.9,17.2 24.5,11.4 22,-3
    width: 7
  - type: track
    path: 42,104 53.2,100.2 57.8,98.2 62.2,95.8 66.8,92.8 71.2,89.2 75,85.1 78,80.4 80.2,75 81.8,69 82.1,63.1 81.4,57.4 79.5,51.8 72,38
    width: 3
  - type: road
    path: 181,58 155.4,59.2 145.8,59.4 136.9,59.1 128.8,58.5 121.2,57.5 113.9,57.1 106.8,57.4 99.9,58.2 83,62
    width: 4
  - {type: wall, name: Radar pit, path: "46,36 50,36 50,44 42,44 42,36", width: 0.8}
  - {type: hedge, path: "118,2 120,38 177,36", width: 1.5}
  - {type: hedge, path: "126,118 125,82 177,77", width: 1.5}
  - {type: building, name: The villa, outline: "60.786,23.019 72.603,25.103 71.214,32.981 59.397,30.897"}
  - type: woods
    outline: 99.85,5.2 105.75,6.4 110.05,9.2 113.75,12.2 115.85,16.2 114.35,20.3 110.25,23.4 105.95,26.4 99.85,26.8 94.35,25.3 89.25,23.5 85.05,20.4 84.15,16.2 86.25,12.3 88.55,8.4 93.95,6.4
  - {type: building, name: The farm, outline: "134,46.5 150,46.5 150,53.5 134,53.5"}
  - {type: building, outline: "154,46 162,46 162,52 154,52"}
  - type: woods
    outline: 110.863,98.84 113.025,100.897 114.18,103.296 114.939,105.581 114.792,108.037 112.949,109.628 110.417,110.014 107.798,110.35 104.963,109.06 102.939,106.967 101.273,104.851 100.305,102.328 101.108,100.137 103.024,98.818 105.027,97.549 108.002,97.997
  - {type: wall, path: "47.904,89.132 56.096,94.868", width: 1}
  - type: hill
    name: Hill
    outline: 54.45,53.6 57.75,54.3 60.625,55.4 63.075,56.9 65.325,58.475 67.375,60.125 69,62.025 70.2,64.175 70.375,66.375 69.525,68.625 67.95,70.575 65.65,72.225 63.3,73.875 60.9,75.525 57.975,76.45 54.525,76.65 51.25,76.375 48.15,75.625 45.15,74.75 42.25,73.75 39.65,72.4 37.35,70.7 35.95,68.7 35.45,66.4 35.775,64.2 36.925,62.1 38.15,59.975 39.45,57.825 41.625,56.225 44.675,55.175 47.85,54.3 51.15,53.6
  - {type: orchard, name: Orchard, outline: "135,62 157,62 157,78 135,78"}
  - {type: building, name: Cottage, outline: "82,92 90,92 90,98 82,98"}
  - {type: building, name: Cottage, outline: "61,107 69,107 69,113 61,113"}
  - type: woods
    name: Copse
    outline: 170.9,40.1 173.8,40.8 176,42.3 177.8,43.9 178.9,46.1 178.1,48.4 176.1,50 174,51.6 170.9,51.9 168.1,51.1 165.6,50.1 163.5,48.4 163.1,46.1 164.1,44 165.2,41.9 168,40.8
  - type: woods
    name: Copse
    outline: 102.9,76.1 105.8,76.8 108,78.3 109.8,79.9 110.9,82.1 110.1,84.4 108.1,86 106,87.6 102.9,87.9 100.1,87.1 97.6,86.1 95.5,84.4 95.1,82.1 96.1,80 97.2,77.9 100,76.8
  - {type: wall, path: "131,55 131,43 151,42 163,42", width: 0.9}
  - {type: track, path: "72,38 70,35 61,35 52,38", width: 2.5}
  - type: rocks
    outline: 21.6,91.4 22.4,92 23.4,92.3 24.4,92.3 25.3,92 26.1,91.4 26.7,90.6 27,89.6 27,88.6 26.7,87.7 23.3,81.2 22.7,80.4 21.9,79.8 21,79.5 20,79.5 19,79.9 18.2,80.5 17.6,81.3 17.3,82.2 17.3,83.2 17.7,84.2 21,90.6
  - type: rocks
    outline: 28,120.9 29.4,122.1 30.3,122.6 31.2,122.8 32.2,122.7 33.2,122.3 33.9,121.7 34.4,120.8 34.7,119.9 34.6,118.9 34.2,117.9 33.5,117.2 32.4,116.3 31,114.2 30.3,113.5 29.4,113 28.4,112.9 27.4,113 26.5,113.4 25.8,114.1 25.3,115 25.2,116 25.3,117 25.7,117.9 27.4,120.3
  - type: scrub
    outline: 29.7,11.1 30.5,11.7 31.4,12 32.3,12 33.2,11.7 43,7.4 48,8.4 49,8.4 50,8.2 50.8,7.6 51.4,6.8 51.8,5.9 51.8,4.9 51.5,3.9 51,3.1 50.2,2.5 49.2,2.1 43.3,0.9 42.3,0.9 41.4,1.1 33.4,4.7 32.9,3.7 32.2,2.9 31.4,2.4 30.5,2.1 29.5,2.1 28.5,2.4 27.7,3 27.2,3.8 26.9,4.8 26.9,5.8 27.2,6.7 29.1,10.3
  - type: scrub
    outline: 106.2,43.6 110.6,48.4 111.4,49 112.3,49.4 113.3,49.4 114.3,49.2 115.1,48.6 115.7,47.8 116.1,46.9 116.1,45.9 115.9,44.9 115.3,44.1 110.6,38.8 109.6,38.1 102.5,34.6 101.7,34.3 100.9,34.2 100,34.4 92.9,36.8 92,37.2 91.3,37.9 90.8,38.8 90.7,39.8 90.9,40.8 91.3,41.7 92,42.4 92.9,42.9 93.9,43 94.9,42.8 100.8,40.9
sides:
  - {id: british, name: Raiding force, enemy_knows: [forces, arrivals, zones], briefing: "Take the radar, then clear the beach. Leave nobody behind."}
  - {id: german, name: Coastal garrison, enemy_knows: [forces, arrivals, zones], briefing: Hold the radar and the beach. The farm will wake on turn 3.}
zones:
  - {id: cliff-top, name: Radar guard, side: german, outline: "32,14 84,14 84,58 32,58"}
  - {id: ravine, name: Beach guard, side: german, outline: "38,84 74,84 74,116 38,116"}
objectives:
  - {id: radar, name: The radar, at: [46, 40], radius: 6, points: 3}
  - {id: beach, name: The boats, at: [36, 104], radius: 8, points: 2}
units:
  - {id: assault, name: Assault party, side: british, kind: paratroops, size: 10, jump: {start: [112, 72], heading: 320}}
  - {id: sappers, name: Sappers, side: british, kind: paratroops, size: 6}
  - {id: beach-party, name: Beach party, side: british, kind: paratroops, size: 10}
  - {id: operators, name: Operators, side: german, kind: infantry, size: 5, zone: cliff-top}
  - {id: pickets, name: Pickets, side: german, kind: infantry, size: 4, zone: ravine}
  - {id: farm-guard, name: Farm guard, side: german, kind: infantry, size: 10, arrives: 3}
labels:
  - {text: The Channel, at: [10, 44], angle: 270, size: large}
  - {text: To Le Havre, at: [169, 58]}
  - {text: The ravine, at: [80, 106]}
  - {text: The villa, at: [66, 20]}
