"""What is taught and how it is judged, with no Django."""
