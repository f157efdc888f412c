"""A family at home: one class, whose teacher is a parent, and the pages that say it that way."""
