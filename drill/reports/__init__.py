"""Reports on one learner and on a class, derived from event logs."""
