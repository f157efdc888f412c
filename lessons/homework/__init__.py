"""A child's own link, and the phone at home that it opens their day on."""
