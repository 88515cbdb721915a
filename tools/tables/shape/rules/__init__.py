"""Choosing a Shape from a table's structure and its topic."""
