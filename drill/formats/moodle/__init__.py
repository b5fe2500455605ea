"""Moodle XML, and the cloze questions that it can hold."""
