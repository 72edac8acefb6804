"""Playing a whole game: the bar that says whose move it is, mail, the shared screen, and what comes afterwards."""
