"""Taking things from one scenario into another: for Take from another scenario, Paste, Duplicate and the pieces."""
