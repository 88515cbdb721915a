"""The reading: what each column and row is."""
