"""What a seat's screen shows. It is built from the seat's view, never from the whole game."""
