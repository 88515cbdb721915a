"""Just enough English to write a headline, and to know when not to."""
