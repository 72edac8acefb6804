"""Scenario files: reading them as people type them, and saving only what changed."""
