"""Tables, seats and stored moves: a game, its calls and its bots."""
