"""Tables, seats and stored moves: the games on the web."""
