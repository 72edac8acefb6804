"""Workbooks as their sheets show them. There is a reader for each kind of file, and `opening` chooses it."""
