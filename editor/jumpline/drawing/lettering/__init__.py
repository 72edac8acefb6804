"""The names on a map: `names` says what they read, `spots` where they might go, and `layout` where they do."""
