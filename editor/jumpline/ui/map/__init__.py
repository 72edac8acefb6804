"""The Map tab, where a scenario is designed."""
