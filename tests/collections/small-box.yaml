# One player's shoe box.
name: A small box
measured_in: cm
pieces:
  - {id: cottage, name: Cottage, type: building, size: [8, 6], count: 4}
  - {id: barn, name: Barn, type: building, size: [14, 8]}
  - {id: wood, type: woods, size: [30, 20], shape: round, count: 3}
  - {id: hill, type: hill, size: [40, 28], shape: round, count: 2}
  - {id: knoll, name: Knoll, type: hill, size: [22, 15], shape: round}
  - {id: field, type: crops, size: [24, 18], count: 2}
  - {id: road, type: road, length: 300, width: 6}    # felt
  - {id: river, type: river, length: 200, width: 8}
  - {id: bridge, type: bridge, size: [16, 7]}
  - {id: hedge, type: hedge, section: 15, width: 1.5, count: 12}
