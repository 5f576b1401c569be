"""The one document that every view reads, and its parts."""

from .document import Document

__all__ = ["Document"]
