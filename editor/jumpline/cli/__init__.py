"""The command line. Qt is loaded only to draw or to open the editor."""
