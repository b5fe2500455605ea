"""Readers and writers for other tools' file formats.

A reader converts a file to question drafts, and records a note for each loss or change. A writer
converts variants to a file for distribution.
"""
