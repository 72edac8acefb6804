format: 3
name: El puente de Peñalba
author: Club Dragón de Logroño
date: 12 de mayo de 1943
place: Peñalba del Río, Aragón
turns: 8
background: |
  Al amanecer, tres pelotones paracaidistas saltan sobre el valle del Añamaza. ¿Llegarán al puente antes de que lo vuelen?

  La guarnición lleva **semanas** esperándolos.
special_rules: |
  - El río solo se cruza por el puente o por el vado.
  - Los setos bloquean la línea de visión a más de 10 cm.
victory: Gana quien sume más puntos al final del turno 8.
notes: ZARZAMORA. Las cargas del puente están mojadas y fallan con 1-4.
pack:
  wording: {facts.turns: "{turns}, o hasta que vuele el puente", title.author: "Un escenario del {author}"}
  theme: club
board: {width: 150, height: 100, scale: 100, cell: 10, ground: open}
wind: {towards: 135, force: II}
rules:
  capture_radius: 5
  wounds_to_kill: 3
  wind_3: [2, 2]
  fire_on_descent: true
  free_radius: 5
  penalties: [0, 0, 1, 2, 3]
  diagonal_cost: 1
  bearing: start
terrain_types:
  open: {difficulty: 1}
  woods: {difficulty: 2, cover: 5, visibility: 10}
  crops: {difficulty: 1, cover: 1}
  marsh: {difficulty: 3, water: fordable, cover: 1}
  river: {difficulty: 0, water: deep}
  ford: {difficulty: 1.5, water: fordable}
  road: {difficulty: 1}
  track: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  hedge: {difficulty: 3, cover: 4, visibility: 1, resistance: 3}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  hill: {difficulty: 1, relief: true}
  minefield: {difficulty: 4}
sections:
  - {title: Plan de voladura, side: rojo, text: El detonador COMADREJA se guarda en el molino.}
terrain:
  - {type: hill, name: Cerro del Águila, outline: "10,8 40,5 50,20 38,34 12,30", smooth: true}
  - {type: hill, level: 2, outline: "20,13 35,12 37,23 22,24", smooth: true}
  - {type: hill, name: La Muela, outline: "115,70 142,68 145,92 118,94"}
  - {type: woods, name: Pinar Viejo, outline: "8,70 35,66 42,88 12,94"}
  - {type: woods, outline: "118,6 144,6 144,26 118,26"}
  - {type: crops, outline: "48,60 70,60 70,80 48,80"}
  - {type: river, name: Río Añamaza, path: "85,0 80,25 88,50 84,75 92,100", width: 6, smooth: true}
  - {type: road, name: Carretera de Soria, path: "0,45 50,50 110,50 150,42", width: 4}
  - {type: track, path: "110,50 108,75 100,100", width: 2}
  - {type: bridge, path: "82,50 94,50", width: 5}
  - {type: ford, path: "79,80 91,80", width: 4}
  - {type: building, name: Molino, outline: "96,38 104,38 104,45 96,45"}
  - {type: building, outline: "113,54 121,54 121,60 113,60"}
  - {type: building, outline: "112,37 120,35 121.5,41 113.5,43"}
  - {type: hedge, path: "46,58 72,58 72,82", width: 1}
  - {type: hedge, path: "55,20 55,42", width: 1}
  - {type: minefield, name: Minas ALACRÁN, outline: "68,36 77,36 77,45 68,45", side: rojo, secret: true}
  - {type: marsh, name: Ciénaga LUCIÉRNAGA, outline: "58,86 72,86 72,96 58,96", secret: true}
sides:
  - {id: azul, name: Paracaidistas, colour: "#2255aa", briefing: "Tomad el puente intacto. Contraseña: GOLONDRINA.", enemy_knows: [forces, zones]}
  - {id: rojo, name: Guarnición, colour: "#bb2222", deployment: hidden, briefing: "Resistid hasta el relevo. Contraseña: TEJÓN.", enemy_knows: [forces, zones]}
zones:
  - {id: pueblo, name: Zona de la guarnición, side: rojo, outline: "92,28 135,28 135,66 92,66"}
objectives:
  - {id: puente, name: El puente, at: [88, 50], radius: 8, points: 3}
  - {id: vado, name: El vado, at: [85, 80], radius: 5, points: 1}
  - {id: claves, name: Libro de claves CERNÍCALO, at: [117, 57], radius: 3, points: 2, side: azul, secret: true}
entries:
  - {id: este, name: Entrada JABALÍ, at: [150, 42], side: rojo, secret: true}
units:
  - {id: p1, name: 1.er pelotón, side: azul, kind: paratroops, size: 10, jump: {start: [15, 40], heading: 90}}
  - {id: p2, name: 2.º pelotón, side: azul, kind: paratroops, size: 8, jump: {start: [30, 62], heading: 70}, roster: [Sgto. Muñoz, Cabo Ibáñez]}
  - {id: p3, name: 3.er pelotón, side: azul, kind: paratroops, size: 9, containers: 1, arrives: 2, jump: {start: [62, 10], heading: 180}}
  - {id: g1, name: Centinelas, side: rojo, kind: infantry, zone: pueblo, figures: [[95, 47], [95, 54], [99, 53]]}
  - {id: g2, name: Ametralladora, side: rojo, kind: machine_gun, size: 1, counted_in: guns, zone: pueblo, at: [106, 33], facing: 270}
  - {id: g3, name: Retén, side: rojo, kind: infantry, size: 12, zone: pueblo, at: [127, 57]}
  - {id: g4, name: Blindado MOCHUELO, side: rojo, kind: armoured_cars, size: 1, counted_in: vehicles, secret: true, arrives: 4, entry: este}
