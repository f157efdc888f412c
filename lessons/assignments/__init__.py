"""A teacher sets work, and sees what it will change for whom."""
