"""Code shared by the two terminal front ends."""
