"""Whether rows and columns have an order of their own."""
