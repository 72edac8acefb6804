"""A document as one web page, which needs no network."""
