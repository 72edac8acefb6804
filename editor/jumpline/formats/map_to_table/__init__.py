"""Making a table of a real place's map."""
