"""The learner model, and what is derived from it: mastery, readiness and known lessons."""
