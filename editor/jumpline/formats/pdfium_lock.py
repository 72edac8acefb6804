"""The lock that every use of PDFium holds. It must not be used by two threads, even for two files."""

import threading

PDFIUM = threading.Lock()
