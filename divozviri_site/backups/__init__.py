"""One file that holds a whole school, whichever database it came from or goes to."""
