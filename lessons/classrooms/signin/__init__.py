"""A pupil's way in: class code, own name, picture password."""
