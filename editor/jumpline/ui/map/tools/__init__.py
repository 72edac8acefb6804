"""The Map tab's own tools."""
