"""The after-action report: a module for each of its parts, and `contents` to put them in order."""
