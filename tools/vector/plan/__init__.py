"""The rules: they fill in whatever a patch leaves open, and refuse what cannot be done."""
