"""Pages: the words, the panels and the foot, fitted to a size."""
