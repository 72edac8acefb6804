"""The Pieces page: the terrain that the user owns, his saved groups, and ready-made units and symbols."""
