"""A class's results, from its learners' exports."""
