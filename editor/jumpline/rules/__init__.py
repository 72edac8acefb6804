"""The games’ rules: what a jump or a march comes to."""
