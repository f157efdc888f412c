"""The pupil's home: lessons, practice, progress on assignments and the creature book."""
