"""Checks: the same few questions for everyone, with no help, on a screen or on paper."""
