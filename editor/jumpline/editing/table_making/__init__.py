"""Making a table from the terrain that one owns."""
