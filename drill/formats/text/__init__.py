"""Readers of plain-text formats: Aiken, GIFT and Markdown decks."""
