"""Small controls that know nothing of the open scenario."""
