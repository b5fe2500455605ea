"""The daily plan, its time budget, goals and spot checks."""
