"""Limits that several layers share."""

BANK_BYTES = 64 * 2**20
MAX_WORKING_LINES = 100
MAX_ASSIGNED_QUESTIONS = 500
SEEDS = 2**32
