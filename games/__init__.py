"""The two Divozviri card games, with no Django. The names in ``__all__`` are public."""

from games.catalogue import new_game
from games.errors import IllegalMove, MalformedMove
from games.leagues import strength

__all__ = ["IllegalMove", "MalformedMove", "new_game", "strength"]
