"""What is printed of the units for the table: base labels, counters, cards, rosters and order sheets."""
