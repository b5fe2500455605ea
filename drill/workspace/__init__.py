"""One learner's settings, banks, cards, courses, sync and maintenance."""
