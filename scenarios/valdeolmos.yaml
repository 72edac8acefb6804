# Una batalla inventada, para un tapete de hexágonos de 10 cm.
format: 3
name: Los puentes de Valdeolmos
author: Equipo de Jumpline
date: Octubre de 1809
place: Un valle de Castilla
background: |
  Un convoy francés debe cruzar el río Almar antes de la noche. La división de vanguardia española ha marchado desde el alba para cerrarle el paso, y los dos ejércitos llegan al valle a la vez. El río baja crecido: solo se cruza por el puente de piedra o por el vado del molino.

  El lugar, las fuerzas y la batalla son inventados.
turns: 8
special_rules: |
  - Cada división recibe un objetivo al comienzo del turno, y paga penalización si se aparta de él.
  - El río ocupa sus hexágonos: solo se entra en ellos por el puente o por el vado.
victory: |
  Gana quien sume más puntos al final del turno 8. Un objetivo es del último bando que lo ocupó.
public_details: [Calidad]
pack: {language: es}
board: {width: 3600, height: 2400, scale: 2000, cell: 200, grid: hex_flat, ground: open}
uses: [marches]
wind: {towards: 0, force: 0}
rules: {water_goes_on: true, free_radius: 2}
terrain:
  - {type: hill, name: Cerro de la Ermita, outline: "1039.23,300 923.76,300 866.03,400 750.56,400 692.82,500 750.56,600 866.03,600 923.76,700 1039.23,700 1096.97,800 1212.44,800 1270.17,700 1385.64,700 1443.38,600 1385.64,500 1443.38,400 1385.64,300 1270.17,300 1212.44,200 1096.97,200"}
  - {type: hill, outline: "1212.44,400 1096.97,400 1039.23,500 1096.97,600 1212.44,600 1270.17,500"}
  - {type: hill, name: La Loma, outline: "2771.28,1700 2655.81,1700 2598.08,1800 2482.61,1800 2424.87,1900 2482.61,2000 2598.08,2000 2655.81,2100 2771.28,2100 2829.02,2000 2944.49,2000 3002.22,1900 3117.69,1900 3175.43,1800 3117.69,1700 3002.22,1700 2944.49,1600 2829.02,1600"}
  - {type: woods, name: El Encinar, outline: "2771.28,300 2655.81,300 2598.08,400 2655.81,500 2598.08,600 2655.81,700 2771.28,700 2829.02,600 2944.49,600 3002.22,500 3117.69,500 3175.43,400 3290.9,400 3348.63,300 3290.9,200 3175.43,200 3117.69,100 3002.22,100 2944.49,200 2829.02,200"}
  - {type: woods, outline: "692.82,1900 577.35,1900 519.62,2000 577.35,2100 519.62,2200 577.35,2300 692.82,2300 750.56,2200 866.03,2200 923.76,2100 1039.23,2100 1096.97,2000 1039.23,1900 923.76,1900 866.03,1800 750.56,1800"}
  - {type: orchard, name: Olivares, outline: "1212.44,1400 1096.97,1400 1039.23,1500 923.76,1500 866.03,1600 923.76,1700 1039.23,1700 1096.97,1600 1212.44,1600 1270.17,1700 1212.44,1800 1270.17,1900 1385.64,1900 1443.38,1800 1385.64,1700 1443.38,1600 1385.64,1500 1270.17,1500"}
  - {type: vineyard, outline: "2424.87,1300 2309.4,1300 2251.67,1400 2309.4,1500 2251.67,1600 2309.4,1700 2424.87,1700 2482.61,1600 2598.08,1600 2655.81,1500 2598.08,1400 2482.61,1400"}
  - {type: crops, outline: "519.62,400 404.15,400 346.41,500 230.94,500 173.21,600 230.94,700 346.41,700 404.15,800 519.62,800 577.35,900 692.82,900 750.56,800 692.82,700 577.35,700 519.62,600 577.35,500"}
  - {type: crops, outline: "3117.69,1300 3002.22,1300 2944.49,1400 3002.22,1500 3117.69,1500 3175.43,1600 3290.9,1600 3348.63,1500 3290.9,1400 3348.63,1300 3290.9,1200 3175.43,1200"}
  - {type: marsh, outline: "2078.46,2100 1962.99,2100 1905.26,2200 1962.99,2300 2078.46,2300 2136.2,2400 2251.67,2400 2309.4,2300 2251.67,2200 2309.4,2100 2251.67,2000 2136.2,2000"}
  - {type: road, path: "-57.74,1600 115.47,1500 288.68,1400 461.88,1300 635.09,1200 808.29,1100 981.5,1200 1154.7,1300 1327.91,1200 1501.11,1300 1674.32,1200 1847.52,1100 2020.73,1000 2193.93,900 2367.14,1000 2540.34,1100 2713.55,1200 2886.75,1300 3059.96,1200 3233.16,1100 3406.37,1000 3579.57,900 3752.78,800", width: 34, smooth: true}
  - {type: track, path: "808.29,1100 808.29,1300 808.29,1500 981.5,1600 1154.7,1700 1327.91,1800 1501.11,1900 1674.32,2000 1847.52,1900 2020.73,1800 2193.93,1700 2367.14,1600 2540.34,1500 2540.34,1300 2540.34,1100", width: 20, smooth: true}
  - {type: town, name: Valdeolmos, outline: "2251.67,800 2136.2,800 2078.46,900 2136.2,1000 2078.46,1100 2136.2,1200 2251.67,1200 2309.4,1100 2424.87,1100 2482.61,1000 2424.87,900 2309.4,900"}
  - {type: river, name: Río Almar, path: "1847.52,-100 1847.52,100 1674.32,200 1674.32,400 1674.32,600 1847.52,700 1847.52,900 1847.52,1100 1847.52,1300 1674.32,1400 1674.32,1600 1847.52,1700 1847.52,1900 1847.52,2100 1847.52,2300 1847.52,2500 1847.52,2700", width: 70, smooth: true}
  - {type: bridge, path: "1787,1135 1909,1065", width: 40}
  - {type: ford, path: "1798,1929 1898,1871", width: 56}
sides:
  - {id: espanoles, name: Españoles, deployment: open, blocks: true, enemy_knows: [forces, arrivals, zones], briefing: Tome el puente y no deje pasar el convoy.}
  - {id: franceses, name: Franceses, deployment: open, blocks: true, enemy_knows: [forces, arrivals, zones], briefing: Abra el camino real antes de la noche.}
objectives:
  - {id: puente, name: Puente de piedra, at: [1848, 1100], points: 3}
  - {id: vado, name: Vado del molino, at: [1848, 1900], points: 2}
  - {id: ermita, name: Ermita, at: [1155, 500], points: 1}
divisions:
  - {id: vanguardia, name: División de vanguardia, side: espanoles, objective: puente}
  - {id: caballeria, name: Brigada de caballería, side: espanoles, objective: vado}
  - {id: escolta, name: División de escolta, side: franceses, objective: puente}
  - {id: dragones, name: Brigada de dragones, side: franceses, objective: vado}
units:
  - {id: cazadores, name: Cazadores, side: espanoles, kind: infantry, size: 600, at: [462, 1100], facing: 90,
     footprint: [130, 60], mp: 4, division: vanguardia, details: {Calidad: Veterana}}
  - {id: fusileros, name: Fusileros, side: espanoles, kind: infantry, size: 800, at: [289, 1000], facing: 90,
     footprint: [130, 60], mp: 3, division: vanguardia, details: {Calidad: Regular}}
  - {id: provinciales, name: Provinciales, side: espanoles, kind: infantry, size: 700, at: [289, 1400], facing: 90,
     footprint: [130, 60], mp: 3, division: vanguardia, details: {Calidad: Bisoña}}
  - {id: lanceros, name: Lanceros, side: espanoles, kind: cavalry, size: 300, at: [289, 1800], facing: 90,
     footprint: [130, 60], mp: 6, division: caballeria, details: {Calidad: Regular}}
  - {id: ligeros, name: Ligeros, side: franceses, kind: infantry, size: 700, at: [3233, 900], facing: 270,
     footprint: [130, 60], mp: 4, division: escolta, details: {Calidad: Veterana}}
  - {id: linea, name: Infantería de línea, side: franceses, kind: infantry, size: 900, at: [3406, 800], facing: 270,
     footprint: [130, 60], mp: 3, division: escolta, details: {Calidad: Regular}}
  - {id: bateria, name: Batería, side: franceses, kind: artillery, size: 100, at: [3406, 1200], facing: 270,
     footprint: [130, 60], mp: 3, division: escolta, details: {Calidad: Regular}}
  - {id: dragones, name: Dragones, side: franceses, kind: cavalry, size: 400, at: [3406, 2000], facing: 270,
     footprint: [130, 60], mp: 5, division: dragones, details: {Calidad: Veterana}}
