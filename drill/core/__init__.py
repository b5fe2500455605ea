"""Errors, the clock, paths, settings and file handling, which every layer uses."""
