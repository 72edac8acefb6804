"""Real places: reading maps and heights, and making a table of them."""
