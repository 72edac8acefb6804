# Un juego inspirado en el asalto al puente del canal de Corinto, en abril de 1941. El terreno y las fuerzas son inventados.
format: 3
name: El puente de Corinto
author: Los autores de Jumpline
date: 26 de abril de 1941
place: Istmo de Corinto, Grecia
background: |
  Un solo puente cruza el canal, y por él se retira un ejército entero. Los paracaidistas saltarán a la vez en las dos
  orillas para tomarlo antes de que vuele. Entre ellos hay un tajo de paredes verticales, con agua profunda en el fondo.

  Es un juego inspirado en los hechos, no una reconstrucción.
turns: 8
special_rules: |
  A partir del turno 5, un zapador defensor junto al puente puede volarlo con 8 o más en 1d10.
  Un paracaidista que pase un turno entero en el puente corta los cables.
victory: |
  Los paracaidistas ganan si al final del turno 8 el puente sigue en pie y ocupan sus dos cabeceras.
  Si solo ocupan una, es un empate. En cualquier otro caso gana la retaguardia.
pack: {language: es}
board: {width: 180, height: 120, scale: 100, cell: 10, ground: open}
uses: [jumps]
wind: {towards: 120, force: 1}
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
  orchard: {difficulty: 1.5, cover: 3, visibility: 30}
  scrub: {difficulty: 1.5, cover: 2}
  river: {difficulty: 0, water: deep}
  road: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  wall: {difficulty: 3, cover: 7, resistance: 12}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  rocks: {difficulty: 3, cover: 5}
  cliff: {difficulty: 0}
  hill: {difficulty: 1, relief: true}
  woods: {difficulty: 2, cover: 5, visibility: 10}
  crops: {difficulty: 1, cover: 1}
  ploughed: {difficulty: 1.5}
  track: {difficulty: 1}
terrain:
  - type: hill
    name: Loma norte
    outline: 17.5,-8 34.5,-8 47,-6.1 55,-2.4 58.5,3.2 57.5,10.8 54.5,16.9 49.5,21.6 42.5,25 33.5,27 25,28.2 17,28.8 9.5,28.5 2.5,27.5 -2.8,24.6 -6.2,19.9 -8,13.2 -8,4.8 -3.8,-1.6 4.8,-5.9
  - type: hill
    name: Loma sur
    outline: 140,95 148,93 155.8,91.9 163.2,91.6 170.5,92.2 177.5,93.8 182.8,96.9 186.2,101.6 188,108 188,116 184,122 176,126 164,128 148,128 136.2,126.1 128.8,122.4 125.5,116.8 126.5,109.2 129.2,103.1 133.8,98.4
  - {type: orchard, name: Olivar, outline: "112,6 174,4 172,30 114,34"}
  - {type: orchard, name: Olivar, outline: "8,92 54,88 56,116 8,116"}
  - type: scrub
    outline: 25,32.5 35,31.5 43.2,31.6 49.8,32.9 54.5,35.2 57.5,38.8 56.8,41.9 52.2,44.6 44,47 32,49 22.8,49.4 16.2,48.1 12.5,45.2 11.5,40.8 13.2,37.1 17.8,34.4
  - type: rocks
    outline: 152,69.8 160,68.2 166.2,68.1 170.8,69.4 173.5,72 174.5,76 173.4,79.2 170.1,81.8 164.8,83.5 157.2,84.5 151.2,84.4 146.8,83.1 143.8,80.8 142.2,77.2 143.1,74.2 146.4,71.8
  - {type: cliff, name: Talud norte, path: "-3,66.5 183,46.5", width: 4}
  - {type: cliff, name: Talud sur, path: "183,61.5 -3,81.5", width: 4}
  - {type: river, name: Canal de Corinto, path: "-3,74 183,54", width: 11}
  - type: road
    name: Carretera de Atenas
    path: 78,-2 83.1,20.8 85.6,34.1 88.2,51
    width: 4.5
  - type: road
    name: Carretera de Corinto
    path: 91.5,77 94.3,88.9 94.9,94.1 95,99.7 94.5,105.8 92,122
    width: 4.5
  - {type: bridge, name: El puente, path: "88,50 91.6,78", width: 6}
  - {type: building, name: Casa del guarda, outline: "93.708,33.435 101.665,32.598 102.292,38.565 94.335,39.402"}
  - {type: building, name: Ermita, outline: "104,89.5 122,89.5 122,98.5 104,98.5"}
  - {type: building, outline: "98,90.75 104.5,90.75 104.5,97.25 98,97.25"}
  - {type: building, outline: "76.456,88.473 84.379,89.586 83.544,95.527 75.621,94.414"}
  - {type: wall, path: "71.027,44.523 80.973,43.477", width: 1}
  - {type: wall, path: "99.027,79.523 108.973,78.477", width: 1}
  - {type: building, name: Casita, outline: "78,109 86,109 86,115 78,115"}
  - {type: building, name: Casa, outline: "100,108 112,108 112,116 100,116"}
  - {type: building, name: Casita, outline: "66,7 74,7 74,13 66,13"}
  - type: woods
    name: Arboleda
    outline: 96.9,4.1 99.8,4.8 102,6.3 103.8,7.9 104.9,10.1 104.1,12.4 102.1,14 100,15.6 96.9,15.9 94.1,15.1 91.6,14.1 89.5,12.4 89.1,10.1 90.1,8 91.2,5.9 94,4.8
  - type: woods
    name: Arboleda
    outline: 64.9,106.1 67.8,106.8 70,108.3 71.8,109.9 72.9,112.1 72.1,114.4 70.1,116 68,117.6 64.9,117.9 62.1,117.1 59.6,116.1 57.5,114.4 57.1,112.1 58.1,110 59.2,107.9 62,106.8
  - {type: building, name: Casita, outline: "67,30 75,30 75,36 67,36"}
  - {type: track, path: "90,41 118,43 146,40 180.23,36.98", width: 2.5}
  - {type: track, path: "90,86 70,87 49,86 -0.18,88.01", width: 2.5}
  - {type: wall, path: "8,92 8,116 27,117", width: 0.9}
  - {type: wall, path: "112,4 111,20 112,31", width: 0.9}
  - {type: crops, outline: "122,73 139,71 140,86 127,87 122,84"}
  - {type: ploughed, outline: "1,51 15,51 37,52 36,58 1,61"}
  - type: rocks
    outline: 56.9,54.7 57.6,54.2 58,53.6 58.3,52.8 58.3,52 58,51.3 57.6,50.6 56.9,50.2 56.2,49.9 55.4,49.9 44.7,51.6 43.9,51.8 43.2,52.3 42.8,52.9 42.5,53.7 42.5,54.5 42.8,55.3 43.2,55.9 43.9,56.4 44.6,56.6 45.4,56.6 56.2,55
  - type: rocks
    outline: 18.8,14 19.4,13.9 23.5,13 24.2,12.7 24.8,12.2 25.2,11.5 25.4,10.7 25.4,9.9 25.1,9.2 24.5,8.6 23.9,8.1 23.1,7.9 22.3,8 18.9,8.8 15.9,8 15.1,7.9 14.3,8.1 13.6,8.5 13.1,9.1 12.8,9.8 12.7,10.6 12.9,11.4 13.3,12.1 13.9,12.6 14.6,13 18.2,13.9
  - type: rocks
    outline: 162,111.7 162.8,111.5 166.3,110.1 167,109.7 167.6,109.1 167.9,108.3 167.9,107.6 167.8,106.8 167.4,106.1 166.8,105.6 166,105.3 165.2,105.2 164.5,105.4 161.7,106.5 158.9,105.7 158.1,105.7 157.3,105.8 156.6,106.2 156.1,106.8 155.8,107.5 155.7,108.3 155.9,109.1 156.3,109.8 156.9,110.3 157.6,110.7 161.2,111.6
sides:
  - {id: paracaidistas, name: Paracaidistas, enemy_knows: [forces, arrivals, zones], briefing: Saltad en las dos orillas y tomad el puente intacto.}
  - {id: retaguardia, name: Retaguardia, enemy_knows: [forces, arrivals, zones], briefing: "Defended las dos cabeceras y, si no podéis, volad el puente."}
zones:
  - {id: norte, name: Cabecera norte, side: retaguardia, outline: "62,22 110,22 110,52 62,57"}
  - {id: sur, name: Cabecera sur, side: retaguardia, outline: "68,77 118,71 118,104 68,104"}
objectives:
  - {id: norte, name: Acceso norte, at: [88, 47], radius: 8, points: 2}
  - {id: sur, name: Acceso sur, at: [92, 81], radius: 8, points: 2}
units:
  - {id: primera, name: Primera, side: paracaidistas, kind: paratroops, size: 10, jump: {start: [108, 36], heading: 82}}
  - {id: segunda, name: Segunda, side: paracaidistas, kind: paratroops, size: 10, jump: {start: [66, 86], heading: 265}}
  - {id: zapadores, name: Zapadores, side: paracaidistas, kind: paratroops, size: 6}
  - {id: guardia-norte, name: Guardia norte, side: retaguardia, kind: infantry, size: 6, zone: norte}
  - {id: guardia-sur, name: Guardia sur, side: retaguardia, kind: infantry, size: 6, zone: sur}
  - {id: voladura, name: Equipo de voladura, side: retaguardia, kind: engineers, size: 2, zone: sur}
labels:
  - {text: A Atenas, at: [66, 3]}
  - {text: A Corinto, at: [106, 118]}
