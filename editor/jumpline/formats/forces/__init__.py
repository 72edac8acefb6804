"""Orders of battle as tables: splitting them into cells, guessing their columns, reading and writing their units."""
