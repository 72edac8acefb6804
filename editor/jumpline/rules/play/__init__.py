"""A whole game: whose move it is, who stands where, and the score."""
