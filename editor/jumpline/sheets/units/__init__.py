"""What is printed of the units for the table: base labels, counters, cards and rosters."""
