"""Edits, as functions from scenario to scenario."""
