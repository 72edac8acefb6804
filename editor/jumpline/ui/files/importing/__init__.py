"""Bringing in other people’s files: maps, heights and tables of forces."""
