"""Templates on the fewest sheets: splitting the large pieces, packing all of them, and drawing the sheets."""
