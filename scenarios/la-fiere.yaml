# A game inspired by the fight for the La Fière bridge in June 1944. The ground and forces are invented.
format: 3
name: The bridge at La Fière
author: The Jumpline authors
date: 6 June 1944
place: The Merderet valley, Normandy
background: |
  Normandy, before dawn on 6 June 1944. The Merderet has been dammed and its valley lies under water. One stone
  bridge and a long causeway are the only way west, and a small garrison holds the manor beside them.

  This is a game inspired by the events, not a reconstruction.
turns: 10
special_rules: |
  It is dark on turns 1 to 3: nobody sees farther than 30 m.
  The patrol enters by the road on the west edge.
victory: |
  A side holds an objective if only it has fit men within its radius when the game ends. The side with more points wins.
  The garrison also scores 1 point for every three prisoners.
notes: The wind blows towards the flood. For a more open game, roll it on a d12.
board: {width: 180, height: 120, scale: 100, cell: 10, ground: open}
uses: [jumps]
wind: {towards: 240, force: 2}  # towards the water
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
  orchard: {difficulty: 1.5, cover: 3, visibility: 30}
  scrub: {difficulty: 1.5, cover: 2}
  crops: {difficulty: 1, cover: 1}
  ploughed: {difficulty: 1.5}
  marsh: {difficulty: 3, water: fordable, cover: 1}
  river: {difficulty: 0, water: deep}
  road: {difficulty: 1}
  track: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  causeway: {difficulty: 1}
  hedge: {difficulty: 3, cover: 4, visibility: 1, resistance: 3}
  wall: {difficulty: 3, cover: 7, resistance: 12}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  hill: {difficulty: 1, relief: true}
terrain:
  # Fields and high ground
  - {type: crops, outline: "104,2 138,2 139,24 106,27"}
  - {type: ploughed, outline: "141,2 162,2 160,22 142,24"}
  - {type: crops, outline: "132,92 178,86 178,118 134,118"}
  - {type: ploughed, outline: "2,74 20,73 22,97 2,100"}
  - {type: crops, outline: "2,20 17,22 19,44 2,45"}
  - type: hill
    outline: 147.5,27.8 152.5,26.2 157.8,25.5 163.2,25.5 169,26.2 175,27.8 179.6,30.1 182.9,33.4 184.8,37.5 185.2,42.5 184.4,46.6 182.1,49.7 178.5,51.9 173.5,53.1 168.5,53.8 163.5,53.8 158.5,53.1 153.5,51.9 149.4,49.7 146.1,46.6 143.8,42.5 142.2,37.5 142.4,33.4 144.1,30.1
  # The flooded valley: marsh at its edges, deep water in the middle
  - type: marsh
    name: Water meadows
    outline: 27.5,1.8 28.5,8.2 28.9,14.2 28.8,19.8 28.1,24.8 26.9,29.2 26.4,33.8 26.8,38.2 28,42.8 30,47.2 31.2,51.9 31.8,56.6 31.5,61.5 30.5,66.5 29.8,71.8 29.4,77.2 29.4,83 29.6,89 29.3,95.4 28.4,102.1 27,109.2 25,116.8 28.2,122.4 36.8,126.1 50.5,128 69.5,128 83.4,126.4 92.3,123.1 96.1,118.2 93.6,105.8 92.4,100.2 89.9,90.8 88.9,85.9 88.1,80.6 87.6,75 87.4,69 87.4,63.2 87.8,57.8 88.5,52.5 90.6,42.5 91.9,37.5 94.8,27.5 95.6,22 95.7,16 95.1,9.5 93.9,2.5 88.8,-2.8 79.9,-6.2 67.2,-8 50.8,-8 38.6,-6.4 30.9,-3.1
  - type: river
    name: Flood
    outline: 43.1,-0.5 43.9,4.5 44,9.4 43.5,14.1 42.4,18.8 40.6,23.2 39.8,27.6 39.9,31.9 41,36 43,40 44.3,43.9 44.9,47.6 44.9,51.2 44.1,54.8 43.6,58.4 43.4,62.1 43.4,66 43.6,70 43.5,74 43,78 42.1,82 40.9,86 40.4,90 40.6,94 41.6,98 43.4,102 44.4,106.2 44.8,110.8 44.5,115.5 43.5,120.5 44.9,124.2 48.6,126.8 54.8,128 63.2,128 69.2,126.5 72.8,123.5 73.8,119 72.2,113 70.7,107.6 69.1,102.9 67.4,98.8 65.6,95.2 64.6,91.6 64.4,87.9 64.9,84 66.1,80 66.9,75.9 67.3,71.6 67.2,67.2 66.1,58.4 65.4,54.1 63.5,46 63.2,41.9 63.8,37.6 65,33.2 67,28.8 68.8,23.5 70.2,17.5 71.5,10.8 72.5,3.2 71.2,-2.4 67.8,-6.1 62,-8 54,-8 48.2,-6.8 44.6,-4.2
  - type: river
    name: Merderet
    path: 80,-3 82.5,7.6 82.8,11.9 82.2,16.3 81,20.8 79,25.2 77.7,29.6 77.1,33.9 77.1,38 79.8,53.2 80.2,56.8 80.4,60.4 80.3,64.1 79.9,68 76.1,86.8 76.1,90.2 76.7,93.8 78,97.2 80,100.8 81.4,104.4 82.3,108.3 82.6,112.4 82,123
    width: 8
  - {type: scrub, name: Island, outline: "51.5,87.2 54.5,85.8 56.8,86.8 58.2,90.2 58,93.8 56,97.2 53.5,98.2 50.5,96.8 49.2,94 49.8,90"}
  # Roads and the crossing
  - type: track
    path: 124,62 125.2,70.8 125.4,74.4 125.3,78.1 124.9,82 124.1,86 123.9,89.9 124.1,93.6 124.9,97.2 126.1,100.8 127,104.3 127.5,107.9 127.6,111.6 127,121
    width: 3
  - type: track
    path: 100,61 100.9,46.3 102.2,35.2 102.5,31.6 102.5,27.9 102.2,24 100.9,12.2 100,-1
    width: 3
  - type: road
    name: To Sainte-Mère-Église
    path: 87,62 116.5,62 121.6,62.2 126.9,62.8 132.2,63.5 137.8,64.5 143,65.1 148,65.4 152.8,65.2 161.7,64.1 170.4,62.5 181,60
    width: 4.5
  - type: road
    path: -1,54 10.2,56.6 20.5,59.5 24.2,60.1 28,60.3
    width: 4.5
  - {type: causeway, name: Causeway, path: "27,60.2 50,61.5 74,62", width: 7}
  - {type: bridge, name: Stone bridge, path: "73.5,62 87.5,62", width: 5}
  # Orchards and woods
  - {type: orchard, name: North orchard, outline: "106,31 135,28 136,56 105,57"}
  - {type: orchard, name: South orchard, outline: "129,70 152,72 153,86 128,88"}
  - {type: orchard, outline: "3,103 21,100 19,118 3,118"}
  - type: woods
    outline: 171.5,-4 176.5,-4 180.2,-2.4 182.8,0.9 184,5.8 184,12.2 183.2,17.2 181.8,20.8 179.5,22.8 176.5,23.2 173.7,23.1 171.1,22.4 168.6,21 166.4,19 164.8,16.2 163.8,12.8 163.4,8.5 163.6,3.5 165.1,-0.2 167.7,-2.8
  - type: woods
    outline: 103.1,98.5 105.9,97.5 108.6,97.1 111.4,97.4 114.1,98.2 116.9,99.8 119,102.2 120.5,105.8 121.4,110.2 121.6,115.8 120.3,119.9 117.4,122.6 113,124 107,124 102.6,122.5 99.7,119.5 98.4,115 98.6,109 99.5,104.2 101,100.8
  - type: woods
    outline: 5.8,-4 12.2,-4 17.2,-3.1 20.6,-1.4 22.4,1.2 22.6,4.8 22.2,7.9 21.2,10.6 19.6,13 17.4,15 14.6,16.4 11.2,17.1 7.2,17.2 2.8,16.8 -0.6,15.1 -2.9,12.4 -4,8.5 -4,3.5 -2.4,-0.2 0.9,-2.8
  # Hedges and walls
  - {type: hedge, path: "104.5,29 139,26 162,23", width: 1.5}
  - {type: hedge, path: "139.8,1 140.5,25", width: 1.5}
  - {type: hedge, path: "137.5,28 138.5,48", width: 1.5}
  - {type: hedge, path: "128,67 146,70 164,68 179,64.5", width: 1.5}
  - {type: hedge, path: "127,90 156,87.5 179,84.5", width: 1.5}
  - {type: hedge, path: "155,70.5 155.5,82", width: 1.5}
  - {type: hedge, path: "131,93 132.5,119", width: 1.5}
  - {type: hedge, path: "1,47.5 21,46.5 19,21", width: 1.5}
  - {type: hedge, path: "1,71.5 22,70.5 24,90", width: 1.5}
  - {type: hedge, path: "97,93 120,92.5", width: 1.5}
  - {type: wall, name: Manor wall, path: "103,67 93,67 93,88 106,88", width: 0.8}
  - {type: wall, path: "111,88 120,88 120,67 109,67", width: 0.8}
  # Buildings
  - {type: building, name: Manor house, outline: "107.5,79.8 107.5,86.2 94.5,86.2 94.5,79.8"}
  - {type: building, name: Barn, outline: "118.8,69.5 118.8,82.5 113.2,82.5 113.2,69.5"}
  - {type: building, name: Stables, outline: "99.5,69 99.5,76 94.5,76 94.5,69"}
  - {type: building, name: Mill, outline: "94.5,50 93.5,56.9 87.5,56 88.5,49.1"}
  - {type: building, name: Chapel, outline: "17.4,49.3 16.4,53.7 6.6,51.7 7.6,47.3"}
  - {type: building, outline: "17,63.4 15.8,68.3 9,66.6 10.2,61.7"}
sides:
  - id: us
    name: US Airborne
    enemy_knows: [forces, zones]
    briefing: Drop east of the river, take the manor, and hold the bridge until the gliders come.
  - id: german
    name: German garrison
    enemy_knows: [forces, zones]
    briefing: Keep the crossing open. A patrol is on its way along the causeway.
zones:
  - {id: manor-grounds, name: Garrison deploys here, side: german, outline: "86,42 124,42 124,95 86,95"}
  - {id: west-bank, name: West bank post, side: german, outline: "2,36 30,36 30,80 2,80"}
objectives:
  - {id: bridge, name: The bridge, at: [80.5, 62], radius: 10, points: 3}
  - {id: manor, name: The manor, at: [107, 73], radius: 10, points: 2}
units:
  - {id: able, name: Able, side: us, kind: paratroops, size: 10, jump: {start: [172, 26], heading: 205}}
  - {id: baker, name: Baker, side: us, kind: paratroops, size: 10, jump: {start: [174, 76], heading: 222}}
  - {id: charlie, name: Charlie, side: us, kind: paratroops, size: 8, jump: {start: [160, 5], heading: 262, turn: 2}}
  - id: sentries
    name: Sentries
    side: german
    kind: infantry
    zone: manor-grounds
    figures: [[97, 58], [112, 47], [116, 50], [121, 58], [109, 91]]
  - {id: post, name: Gun crew, side: german, kind: infantry, zone: west-bank, figures: [[22, 54], [25, 56], [25, 52.5]]}
  - {id: patrol, name: Patrol, side: german, kind: infantry, size: 6, zone: west-bank, arrives: 3}
labels:
  - {text: Merderet, at: [79.6, 24], angle: 292}
  - {text: Causeway, at: [50, 55.5], size: small, angle: 2}
