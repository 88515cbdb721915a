"""Which rows are totals, parents, forecasts or measures of their own."""
