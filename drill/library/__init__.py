"""The banks in use, cached in a rebuildable index so that start-up parses no YAML."""
