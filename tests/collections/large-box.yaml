# A club's cupboard, in inches.
name: A large box
measured_in: in
terrain_types:
  bocage: {name: Bocage, difficulty: 4, cover: 6, visibility: 1, look: hedge}
pieces:
  - {id: cottage, name: Cottage, type: building, size: [3, 2.5], count: 12}
  - {id: house, name: Town house, type: building, size: [4.5, 3], count: 10}
  - {id: barn, name: Barn, type: building, size: [6, 3], count: 4}
  - {id: church, name: Church, type: building, outline: "0,0.75 2.5,0.75 2.5,0 9,0 9,3.5 2.5,3.5 2.5,2.75 0,2.75"}
  - {id: ruin, type: ruin, size: [4, 3], count: 3}
  - {id: bunker, type: bunker, size: [2.5, 2], count: 2}
  - {id: road, type: road, length: 240, width: 2.5}
  - {id: track, type: track, length: 144, width: 1.5}
  - {id: river, type: river, length: 120, width: 4}
  - {id: stream, type: stream, length: 96, width: 1.5}
  - {id: stone-bridge, name: Stone bridge, type: bridge, size: [8, 3], count: 2}
  - {id: plank-bridge, name: Plank bridge, type: bridge, size: [5, 2], count: 2}
  - {id: ford, type: ford, size: [6, 3], count: 2}
  - {id: copse, name: Copse, type: woods, size: [6, 4], shape: round, count: 10}
  - {id: wood, name: Wood, type: woods, size: [12, 8], shape: round, count: 6}
  - {id: forest, name: Kidney wood, type: woods, outline: "0,4 2,1 6,0 12,0.5 16,3 17,7 15,10 12,10 9,8 6,9 2,9 0,7", count: 2}
  - {id: orchard, type: orchard, size: [8, 6], count: 4}
  - {id: big-hill, name: Big hill, type: hill, size: [24, 16], shape: round, count: 2}
  - {id: hill, type: hill, size: [15, 10], shape: round, count: 4}
  - {id: knoll, name: Knoll, type: hill, size: [8, 6], shape: round, count: 4}
  - {id: wheat, name: Wheat field, type: crops, size: [12, 8], count: 6}
  - {id: plot, name: Small field, type: crops, size: [6, 6], count: 4}
  - {id: ploughed, type: ploughed, size: [9, 6], count: 5}
  - {id: hedge, type: hedge, section: 6, width: 0.6, count: 40}
  - {id: short-hedge, name: Short hedge, type: hedge, section: 3, width: 0.6, count: 12}
  - {id: bocage, type: bocage, section: 6, width: 1, count: 16}
  - {id: wall, type: wall, section: 4, width: 0.4, count: 30}
  - {id: fence, type: fence, section: 4, width: 0.25, count: 20}
  - {id: marsh, type: marsh, size: [9, 6], shape: round, count: 3}
  - {id: pond, type: pond, size: [6, 4], shape: round, count: 2}
  - {id: scrub, type: scrub, size: [6, 4], shape: round, count: 6}
  - {id: rocks, type: rocks, size: [5, 3], shape: round, count: 4}
