"""The parts of map data that reading one of Jumpline's own exports needs."""

from jumpline.formats.maps.map_data import Feature, MapData, Tags, plain

__all__ = ["Feature", "MapData", "Tags", "plain"]
