"""Make me a table: choosing among tables that are made from the user's own terrain."""
