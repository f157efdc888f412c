"""One device judges the calls of a table that plays with real cards."""
