"""The event log and the state derived from it. This layer handles question ids only."""
