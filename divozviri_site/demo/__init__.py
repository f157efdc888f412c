"""A class of made-up pupils, and the three entrances to it."""

from divozviri_site.demo.school import fill

__all__ = ["fill"]
