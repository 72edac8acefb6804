# A game inspired by the battle of Quatre Bras in June 1815. The ground and forces are invented.
format: 3
name: The crossroads at Quatre Bras
author: The Jumpline authors
date: 16 June 1815
place: South of Brussels
background: |
  Two armies are trying to join, and the road between them passes through one hamlet. A thin Allied line holds it,
  hidden in tall rye, while help marches in from the north and west. The French have the numbers, for an hour or two.

  This is a game inspired by the events, not a reconstruction.
turns: 12
special_rules: |
  Each division has an objective, which its player may change between turns.
  Infantry in the rye cannot be seen from more than 2 cells away until it moves or fires.
victory: |
  An objective belongs to the last side to have had a unit on it. The side with more points after turn 12 wins.
board: {width: 3600, height: 2400, scale: 2500, cell: 100, ground: open}
uses: [marches]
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
  woods: {difficulty: 2, cover: 5, visibility: 10}
  crops: {difficulty: 1, cover: 1}
  ploughed: {difficulty: 1.5}
  marsh: {difficulty: 3, water: fordable, cover: 1}
  sea: {difficulty: 0, water: deep}
  stream: {difficulty: 2, water: fordable}
  road: {difficulty: 1}
  track: {difficulty: 1}
  bridge: {difficulty: 1, cover: 2, resistance: 20}
  building: {difficulty: 2, cover: 8, visibility: 0, resistance: 15}
  hill: {difficulty: 1, relief: true}
  ridge: {difficulty: 1, relief: true}
terrain:
  # High ground and standing rye
  - type: ridge
    name: Crossroads ridge
    outline: 1362,610 1538,590 1725,584 1925,591 2138,612 2362,648 2544,684 2681,721 2775,760 2825,800 2806,830 2719,850 2562,860 1500,860 1344,846 1231,819 1162,778 1138,722 1162,676 1238,639
  - type: hill
    name: Frasnes heights
    outline: 1688,1962 1812,1938 1944,1925 2081,1925 2225,1938 2375,1962 2481,2002 2544,2056 2562,2124 2538,2206 2469,2269 2356,2313 2200,2338 2000,2342 1838,2324 1712,2283 1625,2219 1575,2131 1569,2059 1606,2003
  - {type: crops, outline: "1400,1000 1790,1000 1800,1300 1400,1300"}
  - {type: crops, outline: "2000,1000 2600,1000 2700,1300 2000,1300"}
  - {type: crops, outline: "2100,1600 2700,1600 2700,1800 2100,1800"}
  - {type: crops, outline: "2100,100 2800,100 2800,400 2100,400"}
  - {type: ploughed, outline: "900,100 1500,100 1500,300 900,300"}
  - {type: ploughed, outline: "800,1900 1300,1900 1300,2300 800,2300"}
  # Woods and water
  - type: woods
    name: Bossu wood
    outline: 1425,656 1375,774 1328,896 1284,1024 1244,1156 1206,1294 1150,1409 1075,1503 981,1575 869,1625 764,1644 668,1631 580,1588 500,1512 448,1419 422,1306 425,1175 455,1025 502,891 568,774 650,672 750,588 862,525 988,485 1125,468 1275,472 1375,506 1425,567
  - type: woods
    name: Hutte wood
    outline: 3181,1694 3269,1656 3356,1634 3444,1628 3531,1638 3619,1662 3684,1731 3728,1844 3750,2000 3750,2200 3703,2350 3609,2450 3469,2500 3281,2500 3144,2453 3056,2359 3019,2219 3031,2031 3062,1881 3112,1769
  - type: woods
    outline: 3344,-100 3506,-100 3628,-66 3709,3 3750,106 3750,244 3725,350 3675,425 3600,469 3500,481 3409,453 3328,384 3256,275 3194,125 3188,12 3238,-62
  - type: marsh
    outline: 2894,1304 3056,1286 3181,1292 3269,1321 3319,1372 3331,1448 3300,1505 3225,1545 3106,1568 2944,1572 2819,1561 2731,1532 2681,1486 2669,1424 2700,1372 2775,1332
  - type: stream
    name: Gemioncourt brook
    path: 1250,1450 1469,1438 1559,1436 1653,1439 1850,1455 1950,1460 2050,1460 2150,1455 2353,1439 2459,1436 2794,1444 2906,1443 3236,1428 3332,1429 3420,1435 3620,1460
    width: 26
  - type: sea
    name: Materne pond
    outline: 2850,1348 2910,1332 2969,1326 3028,1327 3086,1336 3144,1354 3185,1375 3210,1400 3219,1429 3211,1461 3181,1486 3127,1504 3050,1514 2950,1516 2872,1509 2818,1491 2785,1464 2775,1426 2782,1394 2808,1368
  # Roads and farms
  - type: road
    name: Charleroi road
    path: 1820,-20 1839,274 1848,505 1854,1106 1856,1244 1863,1375 1874,1500 1890,1619 1910,1731 1926,1848 1939,1969 1948,2095 1960,2420
    width: 42
  - type: road
    name: Namur road
    path: -20,330 430,342 768,362 1222,409 1366,421 1644,439 1788,457 1938,486 2094,525 2256,575 2416,634 2572,703 2725,781 2875,869 3020,946 3160,1012 3295,1068 3620,1180
    width: 42
  - type: track
    path: 1940,1860 2290,1854 2426,1840 2559,1815 2688,1779 2812,1731 2934,1693 3051,1664 3165,1645 3275,1635 3359,1597 3416,1531 3448,1436 3460,1130
    width: 30
  - {type: bridge, path: "1858,1405 1866,1500", width: 46}
  - {type: building, outline: "1797,326 1793,381 1703,374 1707,319"}
  - {type: building, outline: "1997,337 1986,391 1903,373 1914,319"}
  - {type: building, outline: "1785,518 1785,572 1715,572 1715,518"}
  - {type: building, outline: "1994,528 1974,606 1916,592 1936,514"}
  - {type: building, name: Gemioncourt farm, outline: "2098,1518 2098,1582 2002,1582 2002,1518"}
  - {type: building, name: Pierrepont farm, outline: "1186,1709 1201,1767 1114,1791 1099,1733"}
sides:
  - id: allied
    name: Anglo-Allied army
    enemy_knows: [forces, zones]
    deployment: open
    briefing: Hold the crossroads until the British and the Brunswickers come, then win back the farm.
  - id: french
    name: French left wing
    enemy_knows: [forces, zones]
    deployment: open
    briefing: Take the crossroads before the enemy gathers. Cutting the Namur road would keep the Prussians away.
objectives:
  - {id: crossroads, name: The crossroads, at: [1850, 450], radius: 100, points: 5}
  - {id: farm, name: Gemioncourt, at: [2150, 1550], radius: 100, points: 2}
  - {id: namur-road, name: Namur road, at: [3150, 1050], radius: 100, points: 2}
  - {id: wood, name: Bossu wood, at: [850, 1150], radius: 100, points: 1}
divisions:
  - {id: dutch, name: Netherlands division, side: allied, objective: farm}
  - {id: british, name: British division, side: allied, objective: namur-road}
  - {id: brunswick, name: Brunswick corps, side: allied, objective: wood}
  - {id: centre, name: Centre division, side: french, objective: crossroads}
  - {id: right, name: Right division, side: french, objective: namur-road}
  - {id: horse, name: Cavalry division, side: french, objective: crossroads}
units:
  - {id: jagers, name: Jagers, side: allied, kind: infantry, at: [1650, 1250], facing: 180, footprint: [88, 52], mp: 8, division: dutch}
  - {id: militia, name: Militia, side: allied, kind: infantry, at: [2150, 1150], facing: 180, footprint: [88, 52], mp: 8, division: dutch}
  - {id: nassau, name: Nassau, side: allied, kind: infantry, at: [1250, 1050], facing: 180, footprint: [88, 52], mp: 8, division: dutch}
  - {id: dutch-guns, name: Dutch guns, side: allied, kind: artillery, at: [1850, 750], facing: 180, footprint: [88, 52], mp: 6, division: dutch}
  - {id: highlanders, name: Highlanders, side: allied, kind: infantry, at: [1850, 50], facing: 180, footprint: [88, 52], mp: 8, division: british, arrives: 2}
  - {id: line, name: 28th Foot, side: allied, kind: infantry, at: [2350, 50], facing: 180, footprint: [88, 52], mp: 8, division: british, arrives: 2}
  - {id: hussars, name: Hussars, side: allied, kind: cavalry, at: [150, 350], facing: 90, footprint: [88, 52], mp: 12, division: brunswick, arrives: 4}
  - {id: black, name: Black foot, side: allied, kind: infantry, at: [850, 350], facing: 90, footprint: [88, 52], mp: 8, division: brunswick, arrives: 4}
  - {id: leger, name: 2e Léger, side: french, kind: infantry, at: [2750, 2050], facing: 0, footprint: [88, 52], mp: 8, division: right}
  - {id: ligne-61, name: 61e Ligne, side: french, kind: infantry, at: [2750, 2250], facing: 0, footprint: [88, 52], mp: 8, division: right}
  - {id: ligne-92, name: 92e Ligne, side: french, kind: infantry, at: [1650, 2050], facing: 0, footprint: [88, 52], mp: 8, division: centre}
  - {id: ligne-100, name: 100e Ligne, side: french, kind: infantry, at: [2250, 2050], facing: 0, footprint: [88, 52], mp: 8, division: centre}
  - {id: battery, name: Battery, side: french, kind: artillery, at: [1950, 1950], facing: 0, footprint: [88, 52], mp: 6, division: centre}
  - {id: lancers, name: Lancers, side: french, kind: cavalry, at: [1250, 2150], facing: 0, footprint: [88, 52], mp: 12, division: horse}
  - {id: cuirassiers, name: Cuirassiers, side: french, kind: cavalry, at: [1950, 2250], facing: 0, footprint: [88, 52], mp: 12, division: horse, arrives: 5}
labels:
  - {text: To Brussels, at: [2060, 240], size: small}
  - {text: To Nivelles, at: [330, 260], size: small}
  - {text: Materne pond, at: [3000, 1420], size: small}
