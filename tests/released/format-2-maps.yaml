# What format 2 adds to the map. Never change this file: each later release must open it whole.
format: 2
name: Everything
board: {width: 180, height: 120}
terrain:
  - {type: hill, smooth: true, outline: "110,8 160,5 175,25 150,45 112,35"}
  - {type: hill, smooth: true, name: Hill 112, level: 3, outline: "128,14 155,12 158,28 132,31"}
  - {type: river, name: River Orne, smooth: true, path: "100,-5 92,30 102,60 90,90 96,125", width: 7}
  - {type: trench, path: "5,8 30,6 45,12", width: 2.4}
  - {type: wire, smooth: true, path: "5,16 30,14 45,20", width: 1.5}
  - {type: fence, path: "5,24 45,26", width: 0.7}
  - {type: railway, name: Caen line, smooth: true, path: "-2,33 40,34 80,28", width: 3}
  - {type: embankment, path: "5,43 45,43", width: 5}
  - {type: sunken_road, path: "5,52 45,53", width: 6}
  - {type: ditch, path: "5,60 45,61", width: 2}
  - {type: runway, path: "5,70 60,70", width: 9}
  - {type: minefield, outline: "52,5 75,5 75,20 52,20", secret: true, side: r}
  - {type: bunker, outline: "52,40 60,40 60,46 52,46"}
  - {type: ruin, outline: "66,40 78,40 78,48 66,48"}
  - {type: town, outline: "5,80 30,80 30,96 5,96"}
  - {type: vineyard, outline: "34,80 56,80 56,96 34,96"}
  - {type: pond, name: Mill pond, smooth: true, outline: "62,82 78,80 80,92 64,94"}
  - {type: snow, outline: "5,100 40,100 40,116 5,116"}
  - {type: woods, outline: "45,104 85,104 85,105.5 45,105.5"}
  - {type: woods, outline: "45,111 85,111 85,114 45,114"}
wind: {towards: 0, force: 0}
a_key_of_my_own: kept
sides: [{id: b, name: British}, {id: r, name: French, blocks: true}]
entries:
  - {id: a, name: A, at: [180, 60], to: [180, 85], turn: 3, side: r}
  - {id: b, name: B, at: [120, 120], side: b, secret: true}
arrows:
  - {kind: attack, name: Girard's attack, path: "172,72 150,70 130,55 125,42", side: r}
  - {kind: attack, path: "120,115 112,100 115,88", side: b}
  - {kind: move, path: "130,115 140,108 160,112", side: b}
  - {kind: retreat, path: "165,105 172,98 170,90", side: r}
  - {kind: boundary, name: Phase line Red, path: "108,50 108,85", side: b}
symbols:
  - {kind: church, at: [55, 56], name: St Mary}
  - {kind: windmill, at: [66, 58]}
  - {kind: tower, at: [74, 58]}
  - {kind: tree, at: [82, 58]}
  - {kind: glider, at: [68, 70], angle: 40}
  - {kind: wreck, at: [76, 70]}
  - {kind: gun_pit, at: [84, 70]}
units:
  - {id: MG, side: b, kind: Machine gun, at: [122, 80], echelon: section}
  - {id: Mor, side: b, kind: mortar, at: [132, 80], echelon: platoon}
  - {id: AT, side: b, kind: anti_tank, at: [142, 80], echelon: company}
  - {id: Veh, side: b, kind: vehicle, at: [152, 80], echelon: battalion}
  - {id: Gl, side: b, kind: glider, at: [162, 80], echelon: brigade}
  - {id: Ligne, side: r, at: [130, 96]}
  - {id: Hussars, side: r, kind: cavalry, at: [143, 96]}
  - {id: Guns, side: r, kind: artillery, at: [156, 96], secret: true}
  - {id: late, side: r, size: 4, entry: a, arrives: 3}
  - {id: quiet, side: b, at: [150, 115], show_name: false}
  - {id: aside, side: b, at: [170, 115], name_offset: [0, -9]}
zones: [{id: z, side: b, smooth: true, outline: "104,100 125,100 125,118 104,118", name_at: [106, 96]}]
labels: [{text: "To Caen\nand the sea", at: [88, 12], style: bold, colour: "#204080"}]
