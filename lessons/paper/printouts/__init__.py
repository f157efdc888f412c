"""Each module draws one PDF."""
