"""One tab for each job, with its own tools and panels."""
