"""Teachers and their sign-in."""
