"""The tools and gestures that more than one tab uses, and what the tabs' own are made from."""
