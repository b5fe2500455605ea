"""Rosters, submissions and gradebook files."""
