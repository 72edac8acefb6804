"""What to do with a kind of file that Jumpline cannot read, by its suffix."""

from jumpline.i18n import N_, _

_ADVICE = {
    (".gpx",): N_(
        "This is a GPS track (GPX), which holds no terrain. Export that place from openstreetmap.org, or open the "
        "track in Google Earth and save it as KML."
    ),
    (".pdf",): N_("This PDF is damaged or cut short. Download or save it again."),
    (".ppt", ".pptx", ".odp"): N_(
        "This is a presentation. To trace a map in it, copy the slide and paste it into a scenario."
    ),
    (".doc", ".docx", ".odt", ".rtf"): N_(
        "This is a word processor’s document. Copy its text, and paste that into the scenario’s story."
    ),
    (".shp", ".shx", ".gpkg"): N_(
        "This is a shapefile or a GeoPackage. In QGIS or at mapshaper.org, export it as GeoJSON in WGS 84."
    ),
    (".ros", ".rosz"): N_(
        "This is a BattleScribe roster. Put its units in a spreadsheet, one on each row, and drop that here."
    ),
    (".svg", ".heic", ".heif", ".avif", ".psd", ".xcf"): N_(
        "This is a kind of picture that Jumpline cannot read. Save it as PNG or JPEG to trace it."
    ),
    (".uvtt", ".dd2vtt", ".df2vtt"): N_(
        "This map for a virtual tabletop is damaged or cut short. Download or export it again."
    ),
    (".html", ".htm"): N_(
        "This is a web page. If it should be a map, the download failed: export it again, with a smaller area."
    ),
}


def advice_for_suffix(suffix: str) -> str | None:
    """What to do with a file that ends so, if it is of a kind that is known to be unusable."""
    return next((_(advice) for suffixes, advice in _ADVICE.items() if suffix.lower() in suffixes), None)
