"""Plumbing that knows nothing of labs or marks."""
