"""The frozen scenario, its terrain lookup and a side's view of it. Distances are game metres."""
