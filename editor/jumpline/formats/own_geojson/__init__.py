"""Jumpline's own GeoJSON: each kind of thing as a feature, and the file that holds them."""
