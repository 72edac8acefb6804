"""Can I build this? A map beside its copy in the user's own terrain."""
