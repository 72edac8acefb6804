"""The parts of the March tab."""
