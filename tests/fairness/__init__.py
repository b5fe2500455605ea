"""Acceptance rates of correct answers and of wrong ones."""
