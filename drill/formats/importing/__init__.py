"""The drafts that every reader produces, and their conversion to a bank."""
