"""Markdown, maths, tables and plots, rendered for the terminal, as plain text and as HTML."""
