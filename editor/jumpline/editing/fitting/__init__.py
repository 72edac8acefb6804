"""Building a map with the terrain that somebody owns."""
