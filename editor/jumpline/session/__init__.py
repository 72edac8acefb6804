"""The one owner of an open scenario: its history, its viewer and its game. It needs no Qt."""
