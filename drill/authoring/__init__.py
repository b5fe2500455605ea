"""Tools for bank authors."""
