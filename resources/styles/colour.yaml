# How a map is drawn. Colours are "#rrggbb" or "#aarrggbb". Widths are in grains; see model/sizes.py.

inks:
  ink: "#2b2722"
  paper: "#fbf8ef"
  grey: "#625b4e"
  grid: "#30302818"
  shadow: "#481c1810"
  secret: "#8a1f9c"
  neutral: "#5a5248"
  water_name: "#123a5c"
  land_name: "#33291c"
  objective: "#f7c531"
  wind: "#1d5c8c"
  capture: "#a3134c"
  sample_frame: "#8a8474"
  rating_edge: "#50000000"
  heat: "#4a1486"
  own_cell: "#bdbdbd"
  enemy_cell: "#b3261e"
  free_zone: "#1e7a3a"
  missing: "#b3261e"
  dead_ground: "#661b2140"
  dead_ground_edge: "#991b2140"
  # A line of sight, and its side view.
  sight_clear: "#1e7a3a"
  sight_blocked: "#b3261e"
  sky: "#e4eef5"
  soil: "#dcc596"
  # Relief.
  contour: "#96682c"
  contour_edge: "#58fff6dc"
  level: "#5a3c14"
  slope_shade: "#663300"
  slope_light: "#fffff4"
  # Point symbols.
  tower: "#b9b2a2"
  tree: "#6f9e55"
  glider: "#7d8560"
  wreck: "#8d867a"
  gun_pit: "#c9b284"
  # Textures mix these into their terrain's own colour.
  dark: "#17200f"
  light: "#fffff0"
  stone: "#17200f"
  ripple: "#fffff0"
  tree_shadow: "#401d2a12"
  leaf_dark: "#203a18"
  leaf_light: "#f2f0a0"
  leaf_edge: "#10200a"
  leaf_glint: "#fbffc8"
  woods: "#3f7a34"
  orchard: "#4f8a3a"
  stalk: "#94741c"
  furrow: "#5e3f1c"
  marsh_water: "#4f8fb0"
  reed: "#1f4f2a"
  current: "#2a6690"
  pebble: "#e9e2cc"
  pebble_edge: "#6f8791"
  grit: "#7a5a20"
  rut: "#6b4c22"
  causeway: "#f3e6c2"
  ditch_water: "#3f7fa6"
  tile: "#a5523a"
  vine: "#2f6a24"
  frost: "#4f7fa8"

scales:
  # One of these is mixed into a new terrain type, to tell it from the one that it is made from.
  new_types: ["#2f7f6a", "#b0502a", "#6a4fa0", "#3060b0", "#505050"]
  sides: ["#1f63b5", "#b8281e", "#2e7d4f", "#7a4a9e", "#a86a00", "#1d7f8a"]
  # From open going to impassable, then deep water. They darken in order, so the colour-blind can read them.
  difficulty: ["#fffbe0", "#fdd98a", "#f2973a", "#c2481a", "#3d2420", "#2f6fb0"]
  # Unhurt, wounded, killed, drowned, captured, returning and lost.
  outcomes: ["#2e8b4f", "#c28a00", "#d42a1e", "#1a4fc4", "#c2188f", "#6f7782", "#7a5236"]
  # As published, by the angle from the objective: 0°, 45°, 90°, 135° and 180°.
  angles: ["#7cc46a", "#7cc46a", "#f7a838", "#b07d4c", "#e8544a"]
  heat: ["#00b48be0", "#40a575db", "#808a4fd0", "#c04a1486"]
  scores: ["#c8352a5e", "#b82f6f8e", "#b045b07c", "#d0fdf05a"]

terrain:
  open: {fill: "#eeedd2", edge: "#dcdab8"}
  woods: {fill: "#9dbb7c", edge: "#6f9156", texture: woods}
  orchard: {fill: "#d9e4b0", edge: "#a9bb7c", texture: orchard}
  scrub: {fill: "#d5d9a8", edge: "#b3b882", texture: scrub}
  crops: {fill: "#f1e3a6", edge: "#d1bd74", texture: crops}
  ploughed: {fill: "#e0cda6", edge: "#bba378", texture: furrows}
  marsh: {fill: "#cfe2cf", edge: "#a3c2b4", texture: marsh}
  river: {fill: "#79b0d4", edge: "#38709c", texture: river, edge_width: 1.7, path_width: 44, role: water, rank: 3, taper: 1}
  sea: {fill: "#6aa3cc", edge: "#2f6490", texture: sea, edge_width: 1.7, role: water, rank: 4}
  stream: {fill: "#b2d9ea", edge: "#5e9cc0", texture: shallows, edge_width: 0.9, path_width: 14, role: water, rank: 1, taper: 5}
  ford: {fill: "#c6e0e6", edge: "#8db8ca", texture: ford, role: crossing}
  road: {fill: "#f6e9c6", edge: "#76603c", edge_width: 1.1, path_width: 22, role: way, rank: 3}
  track: {fill: "#e9dab2", edge: "#c2ad7e", texture: ruts, edge_width: 0.5, path_width: 15, role: way, rank: 1}
  bridge: {fill: "#d9cfba", edge: "#8a7f6a", texture: bridge, edge_width: 0.3, path_width: 26, shadow: 2.5, role: crossing}
  causeway: {fill: "#cbc08e", edge: "#76603c", texture: embankment, path_width: 36, role: way, rank: 2, banked: true}
  hedge: {fill: "#5b8745", edge: "#3a5c2b", texture: hedge, edge_width: 0.3, path_width: 8, role: angular}
  wall: {fill: "#bdb7aa", edge: "#4a463e", texture: masonry, edge_width: 0.7, path_width: 5, shadow: 1.4, role: angular}
  building: {fill: "#bf7a5c", edge: "#452a1e", texture: roof, edge_width: 0.9, shadow: 3.6, role: house}
  sand: {fill: "#f6e8bd", edge: "#e2cf98", texture: sand}
  rocks: {fill: "#d8d4c8", edge: "#aaa596", texture: rocks}
  cliff: {fill: "#cdbfa6", edge: "#5c4f3c", texture: cliff, path_width: 22, role: angular}
  hill: {fill: "#c9a060", edge: "#a97f45", texture: contour, edge_width: 1.2, opacity: 0.22, role: angular}
  ridge: {fill: "#b98f5a", edge: "#c7a877", texture: hachures, edge_width: 0.4, opacity: 0.18, role: angular}
  pond: {fill: "#a9d2e4", edge: "#4a86ad", texture: pond, edge_width: 1.0, role: water, rank: 2}
  ditch: {fill: "#c3cf9f", edge: "#7f8c5a", texture: ditch, edge_width: 0.4, path_width: 11, role: line}
  vineyard: {fill: "#e2e2b4", edge: "#b0ae78", texture: vineyard}
  snow: {fill: "#fbfdff", edge: "#b9cddd", texture: snow}
  fence: {fill: "#a58f68", edge: "#00000000", texture: fence, edge_width: 0.1, path_width: 4, opacity: 0.15, role: angular}
  sunken_road: {fill: "#d2bd8c", edge: "#5c4a2c", texture: sunken_road, edge_width: 0.8, path_width: 32, role: way, rank: 2, banked: true}
  embankment: {fill: "#d3d09c", edge: "#b3b07c", texture: bank, edge_width: 0.3, path_width: 28, role: line}
  railway: {fill: "#d9d4c6", edge: "#b5af9f", texture: railway, edge_width: 0.4, path_width: 16, role: line}
  runway: {fill: "#9d9c98", edge: "#5f5e5a", texture: runway, edge_width: 0.7, path_width: 50, role: angular}
  town: {fill: "#e6dac2", edge: "#a08c70", texture: town, edge_width: 0.5, role: town}
  ruin: {fill: "#d6c5b4", edge: "#b19f8c", texture: ruin, edge_width: 0.3, role: house}
  trench: {fill: "#cdb78a", edge: "#a68d5c", texture: trench, edge_width: 0.4, path_width: 13, role: angular}
  bunker: {fill: "#9a9a92", edge: "#2f2f2b", texture: bunker, edge_width: 1.3, shadow: 3.2, role: house}
  wire: {fill: "#8f8a80", edge: "#00000000", texture: wire, edge_width: 0.1, path_width: 8, opacity: 0.12, role: angular}
  minefield: {fill: "#c9a98c", edge: "#00000000", texture: minefield, edge_width: 0.1, opacity: 0.3, role: angular}
