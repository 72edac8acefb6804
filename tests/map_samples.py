"""Small made-up maps of a real place."""

import json

import numpy as np

from jumpline.formats.maps.projection import Window

PLACE = Window(-1.36, 49.4, 0, 400, 200)
BBOX = ",".join(map(str, PLACE.degrees([(0, 100), (200, 200), (400, 100), (200, 0)])[range(4), [0, 1, 0, 1]]))


def box(west, north, east, south):
    return [(west, north), (east, north), (east, south), (west, south), (west, north)]


def area(*rings, **tags):
    geometry = {"type": "Polygon", "coordinates": [PLACE.degrees(ring).tolist() for ring in rings]}
    return {"type": "Feature", "properties": tags, "geometry": geometry}


def line(*points, **tags):
    geometry = {"type": "LineString", "coordinates": [[*each, 12] for each in PLACE.degrees(points).tolist()]}
    return {"type": "Feature", "properties": tags, "geometry": geometry}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False)


def point(at, **tags):
    return {
        "type": "Feature",
        "properties": tags,
        "geometry": {"type": "Point", "coordinates": PLACE.degrees(at)[0].tolist()},
    }


def osm_elements(ways, relations=()):
    """As Overpass lists them. A way is its tags and points, and a relation its tags and each member's role and way."""
    places = list(dict.fromkeys(at for _tags, points in ways for at in points))
    ids = {at: n for n, at in enumerate(places, 1)}
    return [
        *(
            {"type": "node", "id": n, "lon": round(x, 7), "lat": round(y, 7)}
            for n, (x, y) in enumerate(PLACE.degrees(places).tolist(), 1)
        ),
        *(
            {"type": "way", "id": n, "nodes": [ids[at] for at in points], "tags": tags}
            for n, (tags, points) in enumerate(ways, 1)
        ),
        *(
            {
                "type": "relation",
                "id": n,
                "tags": tags,
                "members": [{"type": "way", "ref": way, "role": role} for role, way in members],
            }
            for n, (tags, members) in enumerate(relations, 1)
        ),
    ]


def osm_xml(elements, bbox=BBOX):
    west, south, east, north = bbox.split(",")
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">']
    lines.append(f'<bounds minlon="{west}" minlat="{south}" maxlon="{east}" maxlat="{north}"/>')
    for each in elements:
        place = f' lon="{each["lon"]}" lat="{each["lat"]}"' if "lon" in each else ""
        inside = [f'<nd ref="{ref}"/>' for ref in each.get("nodes", ())]
        inside += ['<member type="way" ref="{ref}" role="{role}"/>'.format(**way) for way in each.get("members", ())]
        inside += [f'<tag k="{key}" v="{value}"/>' for key, value in each.get("tags", {}).items()]
        lines.append(f'<{each["type"]} id="{each["id"]}" version="1"{place}>{"".join(inside)}</{each["type"]}>')
    return "\n".join([*lines, "</osm>"])


def cone(longitude, latitude, height=48):
    """A hill in the middle of PLACE, 90 m in radius, on a plain at 100 m."""
    x, y = PLACE.metres(np.stack(np.broadcast_arrays(longitude, latitude), -1)).T
    return 100 + (height * (1 - np.hypot(x - 200, y - 100) / 90)).clip(0).reshape(
        np.broadcast(longitude, latitude).shape
    )


def write_geotiff(path, values, corner, step, code=4326, *, keys=None, tags=None, **layout):
    """Write a GeoTIFF. `keys` and `tags` are by number, and a tag that is None is left out."""
    import tifffile

    system = {1024: 2, 2048: code} if code < 5000 else {1024: 1, 3072: code}
    keys = sorted((system | (keys or {})).items())
    directory = (1, 1, 0, len(keys), *(each for key, value in keys for each in (key, 0, 1, value)))
    tags = {33550: (step, step, 0), 33922: (0, 0, 0, *corner, 0)} | (tags or {})
    extra = [(number, "s" if isinstance(tag, str) else "d", len(tag), tag) for number, tag in tags.items() if tag]
    tifffile.imwrite(path, values, extratags=[*extra, (34735, "H", len(directory), directory)], **layout)


def write_cone_geotiff(path, height=48):
    steps = (np.arange(200) + 0.5) * 5e-5
    values = cone(-1.365 + steps, 49.405 - steps[:, None], height).astype(np.float32)
    write_geotiff(path, values, (-1.365, 49.405), 5e-5, compression="lzw", predictor=True)
