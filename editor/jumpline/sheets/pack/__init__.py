"""The scenario pack. It is handed one viewer's scenario, so it cannot print what that viewer may not know."""
