"""Pictures that are held inside other files: a KMZ, a Universal VTT map or a PDF."""
