"""Formatted text to and from Markdown."""

from jumpline.formats.markdown.comments import without_comments
from jumpline.formats.markdown.reading import parse_markdown
from jumpline.formats.markdown.writing import write_markdown

__all__ = ["parse_markdown", "without_comments", "write_markdown"]
