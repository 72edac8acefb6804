# Which terrain each OpenStreetMap tag becomes. The first row that matches a feature decides.
#   key=value: terrain            an area
#   key=value: terrain 8          a line, 8 metres wide unless its own width tag says otherwise
#   key=*: skip                   * is any value but "no"; skip leaves the feature out
# Rows in a file given to "jumpline import --tags" come before these.

building=*: building
man_made=bridge: bridge 6
man_made=pier: bridge 3
man_made=breakwater: causeway 6
man_made=dyke: causeway 6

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

railway=rail: track 4
railway=narrow_gauge: track 3
railway=light_rail: track 3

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
natural=bay: sea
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

barrier=hedge: hedge 2
barrier=wall: wall 0.8
barrier=retaining_wall: wall 0.8
barrier=city_wall: wall 2.5
barrier=ditch: stream 1.5
barrier=fence: skip

landuse=forest: woods
landuse=orchard: orchard
landuse=vineyard: orchard
landuse=plant_nursery: orchard
landuse=farmland: crops
landuse=allotments: crops
landuse=logging: scrub
landuse=quarry: rocks
landuse=reservoir: sea
landuse=basin: sea
landuse=grass: open
landuse=meadow: open
landuse=village_green: open

leisure=pitch: open
leisure=playground: open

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
