"""Constants for the learner's own cards."""

# A bank file's id cannot contain `+`, so this id never collides with one.
CARD_BANK = "my+cards"
# In characters. Escaping can multiply the length, and the result must fit a bank's text field.
MAX_SIDE_LENGTH = 10_000
