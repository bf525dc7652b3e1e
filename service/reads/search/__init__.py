"""Reads a search as people write one, for the search box and for whatever takes a run by its name."""
