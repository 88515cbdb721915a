"""What each column is, and what its figures measure."""
