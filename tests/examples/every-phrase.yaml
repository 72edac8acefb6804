# Every word of the author's that a pack prints begins with a q, so any other word is ours.
format: 3
name: qraid
author: qann
place: qcaen
date: qjune
turns: 6
background: qstory
pack:
  titles: {map: q1, situation: q2, forces: q3, deployment: q4, reinforcements: q5, rules: q6, victory: q7, notes: q8, setup: q9, sight: q10}
  dead_ground: [{at: [30, 30]}, {zone: qvillage}]
board: {width: 180, height: 120}
wind: {towards: 90, force: 3}
rules: {capture_radius: 3, fire_on_descent: false, water_goes_on: true, diagonal_cost: 1.5, free_radius: 3}
terrain_types:
  open: {name: qopen}
  woods: {name: qwoods, difficulty: 2, cover: 5}
  river: {name: qriver, difficulty: 0, water: deep}
  road: {name: qroad}
  hill: {name: qhill}
terrain:
  - {type: woods, outline: "10,10 60,10 60,40 35,25 10,40", holes: ["14,14 24,14 24,22"]}
  - {type: woods, outline: "0,100 30,100 30,120 0,120", secret: true, side: red}
  - {type: hill, outline: "120,70 170,70 170,110 120,110"}
  - {type: hill, outline: "130,80 150,80 150,100 130,100"}
  - {type: river, path: "90,0 99,60 90,120", width: 12}
  - {type: road, path: "0,60 60,70 180,60", width: 4}
symbols: [{kind: church, at: [70, 90], angle: 45}]
drop_methods:
  pod: {name: qpod, each: unit, on_target: 1/3, distance: 2d6, radius: 1}
  stick: {name: qstick, distance: d6, directions: 6, spacing: 8, downwind: [0, 0, 2, 4], outcomes: {rough: {1: killed, 2-6: unhurt}}}
sides:
  - {id: blue, name: qblue, briefing: qtake}
  - {id: red, name: qred, deployment: hidden}
zones: [{id: qvillage, side: red, outline: "110,30 170,30 170,60 110,60"}]
entries: [{id: qgate, side: red, at: [180, 60], turn: 3}]
objectives: [{id: qmill, at: [120, 60], radius: 15, points: 5}]
divisions: [{id: qguards, side: red, level: qbrigade, commander: qned, objective: qmill}]
units:
  - {id: qable, side: blue, kind: paratroops, size: 4, jump: {start: [20, 80], heading: 90}}
  - {id: qbaker, side: blue, kind: paratroops, size: 90, stands: 3, drop: stick, jump: {start: [38, 47], heading: 90}}
  - {id: qcharlie, side: blue, kind: paratroops, size: 3, drop: pod, arrives: 1d6}
  - {id: qpicket, side: red, kind: qfoot, size: 2, zone: qvillage, division: qguards}
  - {id: qflak, side: red, kind: qflak, size: 4, counted_in: guns, at: [150, 20], mp: 4, secret: true}
  - {id: qrelief, side: red, kind: qhorse, size: 20, entry: qgate, arrives: 3, objective: qmill}
  - {id: qcow, kind: qbeast, at: [5, 5]}
