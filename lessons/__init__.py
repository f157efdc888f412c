"""The Django apps, and the curriculum beneath them."""
