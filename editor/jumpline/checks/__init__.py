"""What is wrong or unplayable in a scenario."""
