"""A terminal trainer for statistics."""

__version__ = "0.2.0"
