"""Reading maps and heights of real places, still in longitude and latitude."""
