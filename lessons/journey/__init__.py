"""The pupil's home: the day's steps, progress on assignments and the creature book."""
