"""The Plan page of the Jump tab: one squad, the whole force, the defender, and whether it is fair."""
