# Black on white, for a photocopier. It says only how it differs from colour.yaml.
like: colour
two_tone: true  # nothing is mixed or faded, and colours that the scenario chose are not used

every_ink: "#000000"
inks:
  paper: "#ffffff"
  shadow: "#00000000"
  tree_shadow: "#00000000"
  objective: "#ffffff"
  contour_edge: "#ffffff"
  tower: "#ffffff"
  tree: "#ffffff"
  glider: "#ffffff"
  wreck: "#ffffff"
  gun_pit: "#ffffff"
  light: "#ffffff"
  stone: "#ffffff"
  leaf_dark: "#ffffff"
  leaf_light: "#ffffff"
  leaf_glint: "#ffffff"
  woods: "#ffffff"
  orchard: "#ffffff"
  tile: "#ffffff"
  causeway: "#ffffff"

scales:
  sides: ["#000000"]
  # Only these are grey, since they show amounts.
  difficulty: ["#ffffff", "#dddddd", "#b0b0b0", "#787878", "#101010", "#484848"]
  outcomes: ["#000000", "#000000", "#000000", "#000000", "#000000", "#000000", "#000000"]
  heat: ["#00000000", "#18000000", "#40000000", "#80000000"]

every_terrain: {fill: "#ffffff", edge: "#000000"}
terrain:
  open: {edge_dashes: [1, 3]}
  woods: {edge_width: 0.5, edge_dashes: [1, 3]}
  orchard: {edge_width: 0.65}
  scrub: {edge_width: 0.5, edge_dashes: [1, 3]}
  crops: {edge_width: 0.65}
  ploughed: {edge_width: 0.65}
  marsh: {edge_width: 0.5, edge_dashes: [3, 3]}
  river: {texture: waves, edge_width: 1.3}
  sea: {texture: waterlines, edge_width: 2.2}
  stream: {texture: wavy_course, edge_width: 0.6}
  ford: {edge_width: 0.7, edge_dashes: [2, 2]}
  road: {edge_width: 1.5}
  track: {texture: null, edge_width: 1.0, edge_dashes: [4, 2.5]}
  hedge: {edge: "#00000000"}
  town: {edge_width: 0.7}
  building: {texture: hatching, edge_width: 1.4}
  sand: {edge_width: 0.5, edge_dashes: [1, 3]}
  rocks: {edge_width: 0.5, edge_dashes: [1, 3]}
  hill: {edge_width: 1.0, opacity: 0}
  ridge: {edge: "#00000000", opacity: 0}
  pond: {texture: shallows, edge_width: 1.6}
  snow: {edge_width: 0.5, edge_dashes: [1, 2]}
  fence: {edge: "#00000000", opacity: 0}
  embankment: {edge: "#00000000"}
  railway: {edge: "#00000000"}
  ruin: {edge: "#00000000"}
  trench: {edge: "#00000000"}
  bunker: {edge_width: 3}
  wire: {edge: "#00000000", opacity: 0}
  minefield: {edge: "#00000000", opacity: 0}
