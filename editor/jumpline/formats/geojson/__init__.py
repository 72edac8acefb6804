"""GeoJSON: real places in, and scenarios out."""
