"""Building of variants from a question and a seed, and marking of responses to them."""
