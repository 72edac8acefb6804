"""What can be exported, and how. Qt is loaded only when something is drawn."""
