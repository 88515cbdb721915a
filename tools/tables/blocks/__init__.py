"""Finding the rectangular tables in a grid of text."""
