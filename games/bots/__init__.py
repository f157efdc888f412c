"""Players that know only their seat's view. ``choose`` and ``CHARACTERS`` are public."""

from games.bots.characters import CHARACTERS, choose

__all__ = ["CHARACTERS", "choose"]
