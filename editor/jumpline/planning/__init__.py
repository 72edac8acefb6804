"""Searching for good plans, on top of the rules."""
