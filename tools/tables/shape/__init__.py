"""From the rows that were read to the rows that are drawn."""
