"""Away from the screen: the rules, the printed deck, login cards, and the referee."""
