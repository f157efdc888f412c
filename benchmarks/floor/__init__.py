"""The real site plus the baseline: a signed-in view that inserts one row and renders one line."""
