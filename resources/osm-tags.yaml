# Which terrain each OpenStreetMap tag becomes. The first row that matches a feature decides.
#   key=value: terrain            an area
#   key=value: terrain 8          a line, 8 metres wide unless its own width tag says otherwise
#   key=*: skip                   * is any value but "no"; skip leaves the feature out
# Rows in a file given to "jumpline import --tags" come before these.

building=ruins: ruin
building=bunker: bunker
military=bunker: bunker
building=roof: skip
building=*: building
historic=ruins: ruin
military=trench: trench 1.5
hazard=minefield: minefield
man_made=bridge: bridge 6
man_made=pier: bridge 3

highway=motorway: road 12
highway=trunk: road 12
highway=primary: road 9
highway=secondary: road 8
highway=tertiary: road 7
highway=residential: road 6
highway=unclassified: road 6
highway=service: road 4
highway=track: track 3
highway=bridleway: track 2
highway=cycleway: track 2
highway=path: track 1.5
highway=footway: track 1.5
highway=steps: track 1.5
highway=proposed: skip
highway=construction: skip
highway=corridor: skip
highway=elevator: skip
highway=platform: skip
highway=services: skip
highway=rest_area: skip
highway=*: road 5

railway=rail: railway 4
railway=narrow_gauge: railway 3
railway=light_rail: railway 3
railway=preserved: railway 4
railway=disused: railway 4
man_made=embankment: embankment 6
man_made=breakwater: causeway 6
man_made=dyke: causeway 6
aeroway=runway: runway 45
aeroway=taxiway: road 15
aeroway=apron: road
amenity=parking: road
place=square: road

# Nobody drowns in these.
amenity=fountain: pond
water=fountain: pond
water=reflecting_pool: pond
water=pond: pond
basin=detention: open
basin=infiltration: open
water=basin: pond
landuse=basin: pond

waterway=river: river 20
waterway=canal: river 12
waterway=riverbank: river
waterway=dock: river
waterway=stream: stream 3
waterway=ditch: stream 1.5
waterway=drain: stream 1.5

water=river: river
water=canal: river
water=stream: stream
water=ditch: stream

natural=water: sea
natural=coastline: sea
natural=wetland: marsh
natural=mud: marsh
natural=wood: woods
natural=tree_row: hedge 4
natural=scrub: scrub
natural=heath: scrub
natural=grassland: open
natural=beach: sand
natural=sand: sand
natural=dune: sand
natural=shingle: sand
natural=bare_rock: rocks
natural=scree: rocks
natural=rock: rocks
natural=cliff: cliff 4
natural=ridge: ridge 30
natural=hill: hill
natural=glacier: snow

barrier=hedge: hedge 2
barrier=wall: wall 0.8
barrier=retaining_wall: wall 0.8
barrier=city_wall: wall 2.5
barrier=ditch: ditch 1.5
barrier=fence: fence 0.4

landuse=forest: woods
landuse=orchard: orchard
landuse=vineyard: vineyard
landuse=plant_nursery: orchard
landuse=farmland: crops
landuse=allotments: crops
landuse=logging: scrub
landuse=quarry: rocks
landuse=reservoir: sea
landuse=grass: open
landuse=meadow: open
landuse=village_green: open

leisure=pitch: open
leisure=playground: open

# What was drawn in Google Earth, when its name does not say what it is.
kml=town: town
kml=ford: ford 6
kml=area: scrub
kml=line: track 3

# These name a stretch of water, and their outlines take in its islands. The coastline draws the sea.
natural=bay: skip
natural=strait: skip

# These say what land is used for, not what covers it, and would hide the woods and fields beneath.
landuse=residential: skip
landuse=industrial: skip
landuse=commercial: skip
landuse=retail: skip
landuse=military: skip
landuse=recreation_ground: skip
landuse=cemetery: skip
landuse=construction: skip
landuse=garages: skip
leisure=park: skip
leisure=stadium: skip
leisure=sports_centre: skip
leisure=nature_reserve: skip
