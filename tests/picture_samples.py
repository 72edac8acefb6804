"""Small made-up files that hold a picture to trace."""

import base64
import io
import json
import zipfile

from PIL import Image

BOX = "<LatLonBox><north>48.002</north><south>48</south><east>2.004</east><west>2</west>{}</LatLonBox>"
UPRIGHT = BOX.format("")


def png(colour="magenta"):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return file.getvalue()


def overlay(link="files/p.png", place=UPRIGHT, name="Old plan"):
    return f"<GroundOverlay><name>{name}</name><Icon><href>{link}</href></Icon>{place}</GroundOverlay>"


def kml(*contents):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{"".join(contents)}</Document></kml>'


def write_kmz(path, *contents, files=None):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("doc.kml", kml(*contents))
        for name, data in ({"files/p.png": png()} if files is None else files).items():
            archive.writestr(name, data)
    return path


def write_vtt(path, image=None, **changes):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10}
    encoded = base64.b64encode(png() if image is None else image).decode()
    path.write_text(json.dumps({"format": 0.3, "resolution": resolution, "image": encoded} | changes))
    return path


def write_pdf(path, *colours):
    """A scan of 144 × 72 points on each page."""
    first, *rest = (Image.new("RGB", (144, 72), colour) for colour in colours)
    first.save(path, save_all=True, append_images=rest)
    return path
