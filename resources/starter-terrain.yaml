# A club's usual boxes: enough for any country on a table of 180 x 120 cm.
name: Starter terrain
measured_in: cm
pieces:
  - {id: cottage, name: Cottage, type: building, size: [8, 6], count: 8}
  - {id: house, name: House, type: building, size: [12, 8], count: 6}
  - {id: barn, name: Barn, type: building, size: [16, 7], count: 2}
  - {id: church, name: Church, type: building, outline: "0,2 6,2 6,0 22,0 22,9 6,9 6,7 0,7"}
  - {id: ruin, type: ruin, size: [10, 8], count: 2}
  - {id: road, type: road, length: 400, width: 6}
  - {id: track, type: track, length: 240, width: 4}
  - {id: river, type: river, length: 240, width: 8}
  - {id: stream, type: stream, length: 180, width: 4}
  - {id: road-bridge, name: Road bridge, type: bridge, size: [18, 7], count: 2}
  - {id: footbridge, name: Footbridge, type: bridge, size: [12, 4]}
  - {id: ford, type: ford, size: [12, 6]}
  - {id: copse, name: Copse, type: woods, size: [16, 12], shape: round, count: 6}
  - {id: wood, name: Wood, type: woods, size: [30, 20], shape: round, count: 4}
  - {id: large-wood, name: Large wood, type: woods, size: [42, 28], shape: round}
  - {id: orchard, type: orchard, size: [22, 16], count: 2}
  - {id: large-hill, name: Large hill, type: hill, size: [54, 36], shape: round, count: 2}
  - {id: hill, type: hill, size: [36, 24], shape: round, count: 3}
  - {id: knoll, name: Knoll, type: hill, size: [20, 14], shape: round, count: 3}
  - {id: wheat-field, name: Wheat field, type: crops, size: [30, 20], count: 4}
  - {id: small-field, name: Small field, type: crops, size: [20, 15], count: 2}
  - {id: ploughed-field, type: ploughed, size: [24, 16], count: 3}
  - {id: hedge, name: Hedge section, type: hedge, section: 15, width: 1.5, count: 24}
  - {id: wall, name: Wall section, type: wall, section: 10, width: 1, count: 16}
  - {id: fence, name: Fence section, type: fence, section: 10, width: 0.5, count: 12}
  - {id: marsh, type: marsh, size: [22, 14], shape: round, count: 2}
  - {id: pond, type: pond, size: [14, 10], shape: round}
  - {id: scrub, type: scrub, size: [16, 10], shape: round, count: 3}
  - {id: rocks, type: rocks, size: [12, 8], shape: round, count: 2}
