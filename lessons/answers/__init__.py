"""Rounds of questions, the log of answers, and the caches that are built from the log."""
