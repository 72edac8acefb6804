"""The Forces tab: the order of battle as a tree, edited like a table."""
