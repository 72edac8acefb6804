"""Opening, saving, autosave, recovery, importing and mail."""
