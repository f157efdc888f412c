"""Questions asked, the log of answers, and stored mastery."""
