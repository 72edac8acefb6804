"""Starting a scenario from other people’s files."""
