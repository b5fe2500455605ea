"""The study screen, which shows each question and its feedback."""
