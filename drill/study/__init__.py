"""Sessions and their rules: daily study, practice, quizzes, assignments and placement."""
