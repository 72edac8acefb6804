"""Playing a whole game: the bar that says whose move it is, the shared screen, and what comes afterwards."""
