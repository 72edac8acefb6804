"""The Jump tab."""
