"""The parts of the Jump tab."""
