"""What we believe of a child, and how surely. Every page, file and plan reads it from here.

A first attempt is an ``Observation``. Against the child's own ``Typing`` it is a ``Sign``, which
moves one fact's ``Memory`` on. ``Mastery`` holds a league's memories, an ``Evening`` is what is
kept of it each day, and a ``Stretch`` between two evenings draws the conclusions.
"""
