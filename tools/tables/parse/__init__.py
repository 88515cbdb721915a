"""One cell at a time: numbers, units and dates."""
