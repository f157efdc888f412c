"""Worksheets: choosing the problems, handing sheets out, and taking the marks back."""
