"""The parts of the Print tab."""
