"""The main window and its menus, which put the features together."""
