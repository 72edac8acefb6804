"""How a scenario looks. Things become marks, which the screen and every export paint alike."""
